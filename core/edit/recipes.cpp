#include "edit/recipes.hpp"

#include "generate/generator.hpp"

namespace terrane {

Result<Recipe> revise(Recipe recipe, const RecipeRequest& request, const GeneratorCatalogue& catalogue)
{
    return attempt([&] {
        orAbort(recipe.height.validate());
        const GeneratorType type =
            orAbort(request.generator ? catalogue.named(*request.generator) : catalogue.forRecipe(recipe));
        if (type.plugin.id != recipe.generator)
            recipe = type.adopt(recipe);
        recipe.version = type.plugin.version;
        if (request.seed)
            recipe.seed = seedFromText(*request.seed);
        for (const std::string& assignment : request.assignments)
            orAbort(type.assign(recipe.settings, assignment));
        orAbort(Generator::create(type, recipe));
        return recipe;
    });
}

Result<Change> changeRecipe(World& world, const RecipeRequest& request, const GeneratorCatalogue& catalogue)
{
    const Recipe old = world.state().recipe;
    return revise(old, request, catalogue).and_then([&](const Recipe& recipe) -> Result<Change> {
        if (recipe == old)
            return world.unchanged();
        std::string_view label = recipe.seed != old.seed ? "Change Seed" : "Change Settings";
        if (recipe.generator != old.generator || recipe.version != old.version)
            label = "Change Generator";
        return world.perform(label, [&](Action& action) { action.setRecipe(recipe); });
    });
}

} // namespace terrane
