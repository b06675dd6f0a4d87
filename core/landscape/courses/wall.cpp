#include "landscape/courses/building.hpp"
#include "landscape/earthworks.hpp"

namespace terrane {
namespace {

SettingSpecs wallSettings()
{
    return withPathSettings(
        {widthSetting(1, 1, 64),
         SettingSpec::integer("height", "Height", 4, 1, 256, "The metres above the ground, or above water"),
         SettingSpec::text(SettingType::Mix, "block", "Blocks",
                           "70% stone_bricks, 20% mossy_stone_bricks, 10% cracked_stone_bricks",
                           "Such as cobblestone or oak_fence"),
         SettingSpec::toggle("gates", "Gaps for roads", true, "It leaves a gap where a road crosses it")});
}

std::vector<Station> layWall(const Course& course, Laying& /*laying*/)
{
    return stationsAlong(course);
}

void clearForWall(const LaidCourse& laid, Earthworks& works)
{
    works.reserve(laid, std::nullopt);
}

void buildWall(const LaidCourse& laid, Building& building)
{
    const Options& options = laid.course->options;
    TileEditor& tile = building.tile;
    building.forEachOn(laid, 0, [&](int pillar, const Nearness&) {
        const glm::ivec2 place = tile.placeOf(pillar);
        const Spot spot = building.land.at(place);
        if (!spot.hasGround() || (spot.isRoad && options.isOn("gates")))
            return;
        int top = std::max(spot.ground, spot.water) + options.integer("height");
        // It rises above the ground beside it, so that a fence is still joined across a step.
        for (const glm::ivec2 step : {glm::ivec2(1, 0), {-1, 0}, {0, 1}, {0, -1}})
            if (tile.request().step == 1)
                top = std::max(top, building.land.at(place + step).ground + 1);
        top = std::min(top, tile.height().max);
        tile.clearAbove(pillar, spot.ground, true);
        tile.fill(pillar, spot.ground + 1, top, *options.mix("block"));
        // A gap in the wall must not be a hole in the water.
        tile.replace(pillar, spot.ground + 1, spot.water, blockNamed("water"), std::mem_fn(&Block::isAir));
        if (Surface& surface = tile.surface(pillar); tile.isSolid(tile.at(pillar, top)) && surface.ground < top) {
            surface.ground = top;
            surface.water.reset();
        }
    });
    building.repeatObjects(laid, [](const Spot& spot, int) -> int { return std::max(spot.ground, spot.water); });
}

} // namespace

constexpr CourseKind walls{.id = "wall",
                           .label = "Add Wall",
                           .button = "Wall",
                           .icon = "wall",
                           .help = "Draw a wall or a fence that follows the ground",
                           .stage = CourseKind::Stage::Path,
                           .settings = wallSettings,
                           .lay = layWall,
                           .shape = clearForWall,
                           .build = buildWall};

} // namespace terrane
