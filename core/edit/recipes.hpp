#pragma once

#include "generate/generator_type.hpp"
#include "world/world.hpp"

namespace terrane {

/// Holds changes to a recipe as a user typed them. Omitted values stay as they are.
struct RecipeRequest {
    /// The generator is an id, or "id@version".
    std::optional<std::string> generator, seed;
    /// Each has the form `key=value`.
    std::vector<std::string> assignments;
    /// If false, the height grows to fit a newly chosen save, and follows the generator's proposal.
    bool keepsHeight = false;
};

/// Applies a request. A different generator gets its last settings in this recipe, or its defaults. The result has
/// locations for newly chosen files, and is tested by starting the generator, whose warnings go to `warn`.
Result<Recipe> revise(Recipe recipe, const RecipeRequest& request, const GeneratorCatalogue& catalogue,
                      const WorldFiles& files = {}, const Warn& warn = {});
/// Makes one undo step, unless the recipe stays the same. Edits stay where they are.
Result<Change> changeRecipe(World& world, const RecipeRequest& request, const GeneratorCatalogue& catalogue);

/// Starts a stored recipe's generator on the files that the world has for it.
Result<std::shared_ptr<const Generator>> startGenerator(const GeneratorType& type, const Recipe& recipe,
                                                        const WorldFiles& files);
/// Starts a world's generator without writing to the world. A source file that has changed is used as it is now, unless
/// the generator refuses it. Throws if the generator does not start.
std::shared_ptr<const Generator> startForReading(const GeneratorType& type, const WorldState& state,
                                                 const std::filesystem::path& world, const Warn& warn);

} // namespace terrane
