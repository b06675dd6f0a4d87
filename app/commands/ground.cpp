#include "commands/command.hpp"
#include "operations/values.hpp"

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
        const boost::json::value water = surface.water ? boost::json::value(*surface.water) : boost::json::value();
        const std::string ending =
            std::format(", in {}{}", biome, surface.water ? std::format("; water at y = {}", *surface.water) : "");
        if (!surface.ground) {
            context.report({{"y", nullptr}, {"block", nullptr}, {"biome", biome}, {"water", water}},
                           "No ground" + ending);
            return;
        }
        const std::string_view block = tile.at({x, *surface.ground, z}).state();
        context.report({{"y", *surface.ground}, {"block", block}, {"biome", biome}, {"water", water}},
                       std::format("{} at y = {}{}", block, *surface.ground, ending));
    };
}

} // namespace terrane
