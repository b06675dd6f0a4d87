#include "base/text.hpp"
#include "commands/recipe_options.hpp"
#include "edit/linked_files.hpp"
#include "edit/provenance.hpp"
#include "operations/values.hpp"

namespace terrane {

namespace {

Landmarks revised(Landmarks landmarks, const std::optional<std::string>& area, const std::optional<std::string>& spawn)
{
    const auto parsePlace = [](std::string_view option, std::string_view form, const std::string& text) {
        const std::vector<int> numbers =
            lowered(text) == "none" ? std::vector<int>() : parseIntegers(option, form, text);
        if (std::ranges::any_of(numbers, [](int number) { return std::abs(number) > worldReach; }))
            throwError(ErrorCode::Invalid, "{} {} reaches outside the world, which ends at {} m", option, text,
                       worldReach);
        return numbers;
    };
    if (area) {
        const std::vector<int> n = parsePlace("--export-area", "x0,z0,x1,z1", *area);
        landmarks.exportArea = n.empty() ? std::nullopt : std::optional(Area::between({n[0], n[1]}, {n[2], n[3]}));
    }
    if (spawn) {
        const std::vector<int> n = parsePlace("--spawn", "x,z", *spawn);
        landmarks.spawn = n.empty() ? std::nullopt : std::optional(glm::ivec2(n[0], n[1]));
    }
    return landmarks;
}

} // namespace

Runner defineSet(Arguments arguments)
{
    const auto folder = arguments.world();
    const RecipeOptions options(arguments);
    const auto backend = arguments.optional("--cache", "files|sqlite|none", "Where far terrain is remembered");
    const auto limit = arguments.optional("--cache-limit", "MIB", "The cache's size limit; a new world has 2048");
    const auto areaText = arguments.optional("--export-area", "x0,z0,x1,z1|none", "What `export` writes without a box");
    const auto spawnText = arguments.optional("--spawn", "x,z|none", "Instead of the generator's");
    const auto accepts =
        arguments.flag("--accept-generator", "Record that the edits belong on its present build and data");
    return [=](Context& context) {
        const RecipeRequest request = options.request();
        const bool changesRecipe = request.generator || request.seed || !request.assignments.empty();
        if (!changesRecipe && !*backend && !*limit && !*areaText && !*spawnText && !*accepts)
            throwError(ErrorCode::Malformed,
                       "set needs --generator, --seed, --set, --cache, --cache-limit, --export-area, --spawn or "
                       "--accept-generator");
        World world = context.open(*folder);
        const WorldState before = world.state();
        const auto catalogue = [&]() -> const GeneratorCatalogue& {
            return context.generators(
                request.generator.value_or(std::format("{}@{}", before.recipe.generator, before.recipe.version)));
        };
        if (changesRecipe || *accepts) // Validate first, so that an error changes nothing.
            valueOrThrow(revise(before.recipe, request, catalogue(), world.files(), context.warner()));

        const Landmarks landmarks = revised(world.state().landmarks, *areaText, *spawnText);
        const CacheChoice earlier = world.state().cache.orDefault(context.paths.defaultCacheBackend);
        CacheChoice choice = earlier;
        choice.backend = lowered(backend->value_or(choice.backend));
        choice.limitMebibytes =
            parseInteger("--cache-limit", limit->value_or(std::to_string(choice.limitMebibytes)), 1, 1 << 30);
        if (choice != earlier) {
            valueOrThrow(chooseCache(world, choice, context.cacheBackends(choice)));
            if (const auto cache =
                    valueOrThrow(openCache(*folder, choice, context.cacheBackends(choice), false, context.warner())))
                cache->maintain(TERRANE_CACHE_TRIM);
        }
        if (landmarks != world.state().landmarks)
            valueOrThrow(world.setLandmarks(landmarks));
        if (changesRecipe || *accepts)
            context.adoptSavedFiles(world);
        if (changesRecipe)
            context.commit(world, before, valueOrThrow(changeRecipe(world, request, catalogue())));
        const Recipe& recipe = world.state().recipe;
        if (*accepts) {
            recordProvenance(world, *valueOrThrow(startGenerator(valueOrThrow(context.generatorFor(recipe)), recipe,
                                                                 world.files())));
            keepSparePacks(world, context.generatorFor(recipe));
        }
        valueOrThrow(world.flush());
        context.report(describe(recipe), std::format("{} has the generator {}, seed {} and the cache {}", *folder,
                                                     recipe.generator, recipe.seed, choice.backend));
    };
}

} // namespace terrane
