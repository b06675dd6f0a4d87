#include "landscape/earthworks.hpp"

#include <ranges>

namespace terrane {
namespace {

SettingSpecs riverSettings()
{
    return {widthSetting(8, 1, 512),
            SettingSpec::integer("widen", "Widens", 50, 0, 1000, "How much wider it is at its mouth, in percent"),
            SettingSpec::integer("depth", "Depth", 3, 1, 64, "The metres of water in its middle"),
            SettingSpec::percent("meander", "Meander", 0, "How far it winds from its line"),
            curveSetting(),
            SettingSpec::text(SettingType::Mix, "block", "Bed", "60% gravel, 40% sand", "The top of its bed")};
}

/// Returns the lowest of the ground in the middle and on both banks, or NaN if there is none.
float lowestAcross(std::span<const Station> stations, std::size_t at, LandReader& land)
{
    const glm::dvec2 run =
        stations[std::min(at + 1, stations.size() - 1)].place - stations[std::max(at, std::size_t{1}) - 1].place;
    const glm::dvec2 bank =
        glm::dvec2(-run.y, run.x) * ((stations[at].halfWidth + 1) / std::max(glm::length(run), 1e-9));
    float lowest = std::nanf("");
    for (const double side : {-1, 0, 1})
        lowest = std::fmin(lowest, land.levelAt(stations[at].place + side * bank).value_or(lowest));
    return lowest;
}

/// Each station lies just under the land, and no higher than any before it.
std::vector<Station> layRiver(const Course& course, Laying& laying)
{
    // A river is held up by this much at most, so that it can flow into water that lies above it.
    constexpr float maxRaise = 16;
    std::vector<Station> stations = stationsAlong(course);
    std::vector<std::optional<float>> waters;
    for (std::size_t at = 0; at < stations.size(); ++at) {
        Station& station = stations[at];
        station.halfWidth *=
            1 + course.options.share("widen") * static_cast<float>(at) / static_cast<float>(stations.size() - 1);
        waters.push_back(laying.waterAt(station.place, 0));
        float ground = lowestAcross(stations, at, laying.land) - 0.5f;
        for (const LaidCourse& other : laying.earlier)
            ground = std::min(ground, Earthworks::lowestCutBy(other, station.place, station.halfWidth));
        station.level = std::floor(waters.back().value_or(ground) + 0.01f);
    }
    fillMissingLevels(stations);
    for (const auto [upper, lower] : stations | std::views::pairwise)
        lower.level = std::min(lower.level, upper.level);
    float held = -HUGE_VALF;
    for (const auto [station, water] : std::views::zip(stations, waters) | std::views::reverse) {
        if (water && *water - station.level <= maxRaise)
            held = std::max(held, std::floor(*water + 0.01f));
        station.level = std::max(station.level, held);
    }
    return stations;
}

void digRiver(const LaidCourse& laid, Earthworks& works)
{
    const Options& options = laid.course->options;
    works.addWater(laid, {.depth = static_cast<float>(options.number("depth")),
                          .shelf = 0.8f,
                          .roughness = 0,
                          .fillSlope = 1.2f,
                          .bed = options.mix("block")});
}

} // namespace

constexpr CourseKind rivers{.id = "river",
                            .label = "Add River",
                            .button = "River",
                            .icon = "river",
                            .help = "Draw a river, which flows from its first point and never climbs",
                            .stage = CourseKind::Stage::River,
                            .settings = riverSettings,
                            .lay = layRiver,
                            .shape = digRiver,
                            .build = nullptr,
                            .cutSlope = 0.7f};

} // namespace terrane
