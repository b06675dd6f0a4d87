#include "base/text.hpp"
#include "landscape/courses/building.hpp"
#include "landscape/earthworks.hpp"

#include <ranges>

namespace terrane {
namespace {

SettingSpecs roadSettings()
{
    return withPathSettings(
        {widthSetting(4, 1, 128),
         SettingSpec::text(SettingType::Mix, "block", "Blocks", "55% gravel, 30% cobblestone, 15% andesite",
                           "Its surface"),
         SettingSpec::integer("grade", "Grade", 20, 1, 100, "Its greatest slope, in metres of rise for every 100"),
         SettingSpec::text(SettingType::Mix, "bridge", "Bridges", "",
                           "The deck of a bridge. Otherwise it is the surface, or planks if some of that would fall"),
         SettingSpec::text(SettingType::Mix, "railing", "Railing", "oak_fence",
                           "Stands along the bridges of a road from 3 m wide; air for none")});
}

/// Lowers values until none lies more than the grade allows above another.
void limitAbove(std::span<float> values, std::span<const float> rises)
{
    for (std::size_t at = 1; at < values.size(); ++at)
        values[at] = std::min(values[at], values[at - 1] + rises[at - 1]);
    for (std::size_t at = values.size() - 1; at-- > 0;)
        values[at] = std::min(values[at], values[at + 1] + rises[at]);
}

/// Raises values until none lies more than the grade allows below another.
void limitBelow(std::span<float> values, std::span<const float> rises)
{
    std::ranges::transform(values, values.begin(), std::negate());
    limitAbove(values, rises);
    std::ranges::transform(values, values.begin(), std::negate());
}

/// Holds a road's levels, which keep to its grade whatever is asked of them.
class Grading {
public:
    /// Starts halfway between the line that only cuts and the line that only fills.
    Grading(std::span<const Station> stations, float grade)
    {
        constexpr std::ptrdiff_t smoothing = 2;
        for (const auto [from, to] : stations | std::views::pairwise)
            rises_.push_back(grade * static_cast<float>(glm::distance(from.place, to.place)));
        for (std::ptrdiff_t at = 0; at < std::ssize(stations); ++at) {
            const std::ptrdiff_t reach = std::min({smoothing, at, std::ssize(stations) - 1 - at});
            float sum = 0;
            for (const Station& station : stations.subspan(at - reach, 2 * reach + 1))
                sum += station.level;
            levels_.push_back(sum / static_cast<float>(2 * reach + 1));
        }
        std::vector<float> filled = levels_;
        limitAbove(levels_, rises_);
        limitBelow(filled, rises_);
        std::ranges::transform(levels_, filled, levels_.begin(),
                               [](float low, float high) { return (low + high) / 2; });
    }

    /// Brings the road to a level at one station. Of two such levels that the grade cannot join, the later holds.
    void pin(std::size_t station, float level)
    {
        levels_[station] = level;
        const auto follow = [this](std::size_t at, std::size_t from, float rise) {
            const float before =
                std::exchange(levels_[at], std::clamp(levels_[at], levels_[from] - rise, levels_[from] + rise));
            return before != levels_[at];
        };
        for (std::size_t at = station + 1; at < levels_.size() && follow(at, at - 1, rises_[at - 1]);)
            ++at;
        for (std::size_t at = station; at > 0 && follow(at - 1, at, rises_[at - 1]);)
            --at;
    }

    std::vector<float> atLeast(std::vector<float> lowest) const
    {
        limitBelow(lowest, rises_);
        std::ranges::transform(levels_, lowest, lowest.begin(), std::ranges::max);
        return lowest;
    }

private:
    std::vector<float> levels_, rises_;
};

/// Carries each bridge on over dry land until the ground comes near, since an embankment would dam the valley.
void extendBridges(auto&& stations, LandReader& land)
{
    constexpr float highestAbutment = 4;
    bool isAloft = false;
    for (Station& station : stations) {
        station.isBridge |= isAloft ? 1 : 0;
        isAloft = station.isBridge != 0 &&
                  station.level - land.levelAt(station.place).value_or(station.level) > highestAbutment;
    }
}

std::vector<Station> layRoad(const Course& course, Laying& laying)
{
    constexpr float headroom = 2;
    std::vector<Station> stations = stationsAlong(course);
    std::vector<float> lowest;
    for (Station& station : stations) {
        station.level = laying.land.levelAt(station.place).value_or(std::nanf(""));
        // A brook may run between two stations.
        station.isBridge = laying.waterAt(station.place, Route::stationSpacing / 2) ? 1 : 0;
        const std::optional<float> water = laying.waterAt(station.place, station.halfWidth + Laying::step);
        lowest.push_back(water.value_or(-HUGE_VALF) + (station.isBridge != 0 ? headroom : 1));
    }
    fillMissingLevels(stations);
    Grading grading(stations, course.options.share("grade"));
    for (const std::size_t end : {stations.size() - 1, std::size_t{0}})
        if (const std::optional<float> footing = laying.footingAt(stations[end].place))
            grading.pin(end, *footing);
    // It meets an earlier road on the level.
    for (std::size_t at = 0; at < stations.size(); ++at)
        if (const auto level = laying.levelOfEarlier(stations[at].place, stations[at].halfWidth + 2,
                                                     [](const CourseKind& kind) { return &kind == &roads; }))
            grading.pin(at, *level);
    for (const auto [station, level] : std::views::zip(stations, grading.atLeast(lowest)))
        station.level = level;
    extendBridges(stations, laying.land);
    extendBridges(stations | std::views::reverse, laying.land);
    return stations;
}

void gradeRoad(const LaidCourse& laid, Earthworks& works)
{
    works.addRoad(laid);
}

Block deckAt(const Options& options, glm::ivec3 voxel)
{
    static const Block planks = blockNamed("oak_planks");
    if (const Mix* own = options.mix("bridge"))
        return own->at(voxel);
    const auto wouldFall = [](const Mix::Part& part) {
        return endsWithAny(part.block.name(), {"gravel", ":sand", "red_sand", "concrete_powder", "dirt_path"});
    };
    return std::ranges::any_of(options.mix("block")->parts(), wouldFall) ? planks : options.mix("block")->at(voxel);
}

/// The row of blocks beside a wide deck carries its railing, and stands on piers.
void buildBridge(const LaidCourse& laid, Building& building, int pillar, const Nearness& near, const Spot& spot)
{
    constexpr std::uint32_t stationsBetweenPiers = 4;
    const Options& options = laid.course->options;
    TileEditor& tile = building.tile;
    const glm::ivec2 place = tile.placeOf(pillar);
    const int deck = std::min(std::max(nearestInt(near.level), spot.water + 1), tile.height().max);
    const Block block = deckAt(options, {place.x, deck, place.y});
    tile.clearAbove(pillar, std::max(spot.ground, spot.water), true);
    if (near.gap >= 0) {
        const Station& station = laid.route->stations()[near.segment];
        const glm::dvec2 run = laid.route->stations()[near.segment + 1].place - station.place;
        if (station.number % stationsBetweenPiers == 2 && spot.hasGround() &&
            glm::dot(glm::dvec2(place) - station.place, run) < 1.5 * glm::length(run))
            tile.fill(pillar, spot.ground + 1, deck, block);
        tile.fill(pillar, deck + 1, deck + 1, *options.mix("railing"));
    }
    tile.fill(pillar, deck, deck, block);
    tile.surface(pillar).ground = deck;
}

void buildRoad(const LaidCourse& laid, Building& building)
{
    const Options& options = laid.course->options;
    TileEditor& tile = building.tile;
    const auto width = static_cast<float>(options.number("width"));
    // From afar, a narrow road is drawn wider, or it would fall between the columns.
    const float widening = std::clamp((static_cast<float>(tile.request().step) - width) / 2, 0.0f, 2 * width);
    const float edge = width >= 3 ? std::numbers::sqrt2_v<float> : 0;
    // A row this wide joins its blocks by their faces.
    const auto railingWidthAt = [&stations = laid.route->stations()](std::size_t segment) {
        const glm::dvec2 run = glm::abs(stations[segment + 1].place - stations[segment].place);
        return (run.x + run.y) / std::max(glm::length(run), 1e-9);
    };
    building.forEachOn(laid, std::max(edge, widening), [&](int pillar, const Nearness& near) {
        const Spot spot = building.land.at(tile.placeOf(pillar));
        Surface& surface = tile.surface(pillar);
        if (spot.isWet() || (laid.route->isBridge(near.segment) && spot.ground < nearestInt(near.level))) {
            if (near.gap < 0 || (near.gap < std::min<double>(edge, railingWidthAt(near.segment)) && !spot.isRoad))
                buildBridge(laid, building, pillar, near, spot);
        } else if (surface.ground && near.gap < widening && (spot.isRoad || !spot.isBuilt)) {
            tile.clearAbove(pillar, *surface.ground, true);
            const glm::ivec2 place = tile.placeOf(pillar);
            if (const Block block = options.mix("block")->at({place.x, *surface.ground, place.y}); !block.isAir())
                tile.fill(pillar, *surface.ground, *surface.ground, block);
            surface.canopyCover = 0;
        }
    });
    building.repeatObjects(laid, [](const Spot& spot, int level) {
        const bool isOnDeck = spot.isWet() || !spot.hasGround() || (spot.isRoad && spot.ground < level - 1);
        return isOnDeck ? level : spot.ground;
    });
}

} // namespace

constexpr CourseKind roads{.id = "road",
                           .label = "Add Road",
                           .button = "Road",
                           .icon = "road",
                           .help = "Draw a road that is graded, cut and embanked, and bridges water",
                           .stage = CourseKind::Stage::Path,
                           .settings = roadSettings,
                           .lay = layRoad,
                           .shape = gradeRoad,
                           .build = buildRoad};

} // namespace terrane
