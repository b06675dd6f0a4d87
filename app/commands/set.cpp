#include "commands/recipe_options.hpp"

namespace terrane {

Runner defineSet(Arguments arguments)
{
    const auto folder = arguments.world();
    const RecipeOptions options(arguments);
    return [=](Context& context) {
        const RecipeRequest request = options.request();
        if (!request.generator && !request.seed && request.assignments.empty())
            throw UsageError("set needs --generator, --seed or --set");
        World world = orAbort(World::open(*folder));
        const Recipe recipe = orAbort(changeRecipe(world, request, context.plugins().generators())).state.recipe;
        context.report(describe(recipe),
                       std::format("{} has the generator {} and seed {}", *folder, recipe.generator, recipe.seed));
    };
}

} // namespace terrane
