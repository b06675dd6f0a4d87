#include "commands/recipe_options.hpp"
#include "edit/linked_files.hpp"
#include "operations/values.hpp"

namespace terrane {

Runner defineNew(Arguments arguments)
{
    const auto folder = arguments.world();
    const RecipeOptions options(arguments);
    const auto height = arguments.optional(
        "--height", "MIN,MAX", "The lowest and highest y, within -2016,2015; otherwise -64,319, or what a save needs");
    return [=](Context& context) {
        const std::vector<int> range = parseIntegers("--height", "MIN,MAX", height->value_or("-64,319"));
        RecipeRequest request = options.request();
        request.generator = request.generator.value_or("terrain");
        request.keepsHeight = height->has_value();
        const Recipe blank{.generator = {}, .seed = randomSeed(), .settings = {}, .height = {range[0], range[1]}};
        const Recipe recipe = valueOrThrow(
            revise(blank, request, context.generators(request.generator.value_or("")), {}, context.warner()));
        keepSparePacks(valueOrThrow(World::create(*folder, recipe)), context.generatorFor(recipe));
        context.report(describe(recipe), std::format("Made {} with the generator {} and seed {}", *folder,
                                                     recipe.generator, recipe.seed));
    };
}

} // namespace terrane
