#include "base/text.hpp"
#include "commands/recipe_options.hpp"
#include "commands/values.hpp"

namespace terrane {

Runner defineSet(Arguments arguments)
{
    const auto folder = arguments.world();
    const RecipeOptions options(arguments);
    const auto backend = arguments.optional("--cache", "files|sqlite|none", "Where far terrain is remembered");
    const auto limit = arguments.optional("--cache-limit", "MIB", "The cache's size limit; a new world has 2048");
    return [=](Context& context) {
        const RecipeRequest request = options.request();
        const bool changesRecipe = request.generator || request.seed || !request.assignments.empty();
        if (!changesRecipe && !*backend && !*limit)
            throw UsageError("set needs --generator, --seed, --set, --cache or --cache-limit");
        World world = orAbort(World::open(*folder));
        const PluginHost& plugins = context.plugins();
        if (changesRecipe) // checked first, so that a refusal changes nothing
            orAbort(revise(world.state().recipe, request, plugins.generators()));

        CacheChoice choice = world.state().cache;
        choice.backend = lowered(backend->value_or(choice.backend));
        choice.limitMebibytes =
            parseInteger("--cache-limit", limit->value_or(std::to_string(choice.limitMebibytes)), 1, 1 << 30);
        if (choice != world.state().cache) {
            orAbort(chooseCache(world, choice, plugins.cacheBackends()));
            if (const auto cache = orAbort(openCache(*folder, choice, plugins.cacheBackends(), false, Context::warn)))
                cache->maintain(TERRANE_CACHE_TRIM);
        }
        if (changesRecipe)
            orAbort(changeRecipe(world, request, plugins.generators()));

        const Recipe& recipe = world.state().recipe;
        context.report(describe(recipe), std::format("{} has the generator {}, seed {} and the cache {}", *folder,
                                                     recipe.generator, recipe.seed, choice.backend));
    };
}

} // namespace terrane
