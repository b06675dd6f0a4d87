#include "landscape/earthworks.hpp"

namespace terrane {
namespace {

SettingSpecs lakeSettings()
{
    return {
        SettingSpec::number("radius", "Radius", 60, 2, 4096, "From its line to its shore, in metres"),
        SettingSpec::text(SettingType::Level, "level", "Level", "auto",
                          "The y of its top block of water; auto follows the land around it"),
        SettingSpec::integer("depth", "Depth", 6, 1, 256, "The metres of water that it has at least, in its middle"),
        SettingSpec::integer("strength", "Strength", 100, 1, 100, "The part of that depth which is dug"),
        SettingSpec::percent("falloff", "Falloff", 40, "The part of the radius over which the bed shelves"),
        SettingSpec::percent("roughness", "Roughness", 30, "Bays and headlands"),
        SettingSpec::text(SettingType::Mix, "block", "Bed", "70% sand, 30% gravel", "The top of its bed")};
}

/// Three quarters of the shore lie above the water, so a lake on a slope is mostly dug, and only partly dammed.
float levelAround(std::span<const Station> stations, LandReader& land)
{
    constexpr int directions = 32;
    constexpr std::size_t maxRings = 32;
    const Route route({stations.begin(), stations.end()});
    std::vector<float> levels;
    for (std::size_t at = 0; at < stations.size(); at += stations.size() / maxRings + 1)
        for (int direction = 0; direction < directions; ++direction) {
            const glm::dvec2 place =
                stations[at].place + cosineAndSine(360.0 * direction / directions) * double{stations[at].halfWidth};
            const bool isShore = std::ranges::all_of(route.segmentsTouching({place, place}), [&](std::size_t segment) {
                return route.nearnessOf(segment, place).gap > -0.2f * stations[at].halfWidth;
            });
            if (const std::optional<float> level = isShore ? land.levelAt(place) : std::nullopt)
                levels.push_back(*level);
        }
    if (levels.empty())
        return land.levelAt(stations.front().place).value_or(0);
    std::ranges::sort(levels);
    return levels[levels.size() / 4];
}

std::vector<Station> layLake(const Course& course, Laying& laying)
{
    const double radius = course.options.number("radius");
    std::vector<Station> stations = stationsAlong(course, std::max(radius, 8.0));
    for (Station& station : stations)
        station.halfWidth = static_cast<float>(radius);
    const std::optional<int> chosen = course.options.level("level");
    const int level = chosen ? *chosen : nearestInt(levelAround(stations, laying.land));
    for (Station& station : stations)
        station.level = static_cast<float>(level);
    return stations;
}

void digLake(const LaidCourse& laid, Earthworks& works)
{
    const Options& options = laid.course->options;
    works.addWater(laid, {.depth = static_cast<float>(options.number("depth")) * options.share("strength"),
                          .shelf = options.share("falloff"),
                          .roughness = 0.6f * std::sqrt(options.share("roughness")),
                          .fillSlope = 0.5f,
                          .bed = options.mix("block")});
}

} // namespace

constexpr CourseKind lakes{.id = "lake",
                           .label = "Add Lake",
                           .button = "Lake",
                           .icon = "lake",
                           .help = "Dig a lake that holds its water whatever the land becomes",
                           .stage = CourseKind::Stage::Lake,
                           .settings = lakeSettings,
                           .lay = layLake,
                           .shape = digLake,
                           .build = nullptr,
                           .cutSlope = 0.4f};

} // namespace terrane
