#include "commands/command.hpp"
#include "commands/values.hpp"

namespace terrane {

Runner defineGround(Arguments arguments)
{
    const auto folder = arguments.world();
    const auto at = arguments.required("--at", "x,z", "The column");
    return [=](Context& context) {
        const std::vector<int> place = parseIntegers("--at", "x,z", *at);
        if (std::max(std::abs(place[0]), std::abs(place[1])) > worldReach)
            throwError(ErrorCode::Invalid, "{} is outside the world, where x and z run from -{} to {}", *at, worldReach,
                       worldReach);
        const auto generator = context.read(*folder).generator;
        const Tile tile = valueOrThrow(generator->tile({columnOf({place[0], 0, place[1]})}));
        const int x = withinChunk(place[0]);
        const int z = withinChunk(place[1]);
        const Surface& surface = tile.surfaces[pillarAt(x, z)];
        const std::string& biome = generator->biomes()[surface.biome].id;
        if (!surface.ground) {
            context.report({{"y", nullptr}, {"block", nullptr}, {"biome", biome}}, "No ground, in " + biome);
            return;
        }
        const std::string_view block = tile.at({x, *surface.ground, z}).state();
        context.report({{"y", *surface.ground}, {"block", block}, {"biome", biome}},
                       std::format("{} at y = {}, in {}", block, *surface.ground, biome));
    };
}

} // namespace terrane
