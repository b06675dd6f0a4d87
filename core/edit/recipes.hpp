#pragma once

#include "generate/generator_type.hpp"
#include "world/world.hpp"

namespace terrane {

/// A user's wishes for a recipe, as typed. What is left out stays.
struct RecipeRequest {
    /// The generator is an id, or "id@version".
    std::optional<std::string> generator, seed;
    /// Each `key=value`.
    std::vector<std::string> assignments;
    /// Otherwise the height grows to hold a save that is chosen.
    bool keepsHeight = false;
};

/// Another generator starts from the settings that it last had in this recipe, or else from its defaults. The result is
/// known to start, and has locations for the files that were just chosen. `warn` is told what the generator says then.
Result<Recipe> revise(Recipe recipe, const RecipeRequest& request, const GeneratorCatalogue& catalogue,
                      const WorldFiles& files = {}, const std::function<void(const Error&)>& warn = {});
/// One undo step, or none if it is the world's recipe already. Edits stay where they are.
Result<Change> changeRecipe(World& world, const RecipeRequest& request, const GeneratorCatalogue& catalogue);

/// Starts a stored recipe's generator on the files that the world has for it.
Result<std::shared_ptr<const Generator>> startGenerator(const GeneratorType& type, const Recipe& recipe,
                                                        const WorldFiles& files);

} // namespace terrane
