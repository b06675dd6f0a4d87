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
};

/// Another generator starts from its own defaults. The result is known to start.
Result<Recipe> revise(Recipe recipe, const RecipeRequest& request, const GeneratorCatalogue& catalogue);

/// One undo step, or none if it is the world's recipe already. Edits stay where they are.
Result<Change> changeRecipe(World& world, const RecipeRequest& request, const GeneratorCatalogue& catalogue);

} // namespace terrane
