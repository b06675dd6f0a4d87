// Stored worlds rest on these results, so they must never change. Only exactly rounded operations are used.

#include "landscape/route.hpp"

#include <ranges>

#include <terrane/multiversion.hpp>

namespace terrane {
namespace {

/// Returns the direction of a curve through a point, as long as the shorter chord beside it.
glm::dvec2 tangentAt(std::span<const glm::dvec2> points, std::size_t at, double chord)
{
    const glm::dvec2 before = points[at] - points[std::max(at, std::size_t{1}) - 1];
    const glm::dvec2 after = points[std::min(at + 1, points.size() - 1)] - points[at];
    const auto unit = [](glm::dvec2 run) { return run == glm::dvec2(0) ? run : run / glm::length(run); };
    return unit(unit(before) + unit(after)) * chord;
}

/// Noise moves the stations, and so depends on their places alone. The ends stay where they were drawn.
void addMeanders(std::span<Station> stations, double reach)
{
    Places places;
    for (const Station& station : stations)
        places.add(station.place);
    const double wavelength = 2.2 * reach + 8 * stations.front().halfWidth;
    const std::vector<float> east = layerNoise(places.x, places.z, wavelength, 21);
    const std::vector<float> south = layerNoise(places.x, places.z, wavelength, 22);
    const auto placeOf = [&](std::size_t at) { return glm::dvec2(places.x[at], places.z[at]); };
    for (std::size_t at = 1; at + 1 < stations.size(); ++at) {
        const glm::dvec2 run = placeOf(at + 1) - placeOf(at - 1);
        const glm::dvec2 side = glm::dvec2(-run.y, run.x) / std::max(glm::length(run), 1e-9);
        const double fromEnd = static_cast<double>(std::min(at, stations.size() - 1 - at)) * Route::stationSpacing;
        stations[at].place += side * glm::dot(side, glm::dvec2(east[at], south[at])) * (reach / 1.5) *
                              static_cast<double>(eased(clampToUnit(static_cast<float>(fromEnd / (2 * reach)))));
    }
}

} // namespace

Route::Ruler::Ruler(const Station& from, const Station& to, std::size_t segment)
    : from_(from),
      to_(to),
      segment_(segment),
      // The line is moved a little off the voxels' centres, so that an even width covers that many and not one more.
      origin_(from.place + glm::dvec2(0.011, 0.017)),
      run_(to.place - from.place)
{
    if (const float square = run_.x * run_.x + run_.y * run_.y; square > 0) {
        perSquare_ = 1 / square;
        // A line this wide joins its blocks by their faces, whichever way it runs.
        leastHalfWidth_ = (std::abs(run_.x) + std::abs(run_.y)) / (2 * std::sqrt(square));
    }
}

TERRANE_MULTIVERSION Route::Ruler::Run Route::Ruler::measureLanes(glm::ivec2 first, int step) const
{
    Run run{};
    for (int at = 0; at < runLength; ++at) {
        const Nearness near = measure(glm::ivec2(first.x + at, first.y) * step);
        run.gaps[at] = near.gap;
        run.halfWidths[at] = near.halfWidth;
        run.levels[at] = near.level;
    }
    return run;
}

Route::Ruler::Run Route::Ruler::measureRun(glm::ivec2 first, int step) const
{
    return sdk::dispatch<&Ruler::measureLanes>(*this, first, step);
}

Route::Route(std::vector<Station> stations) : stations_(std::move(stations)), lengths_{0}
{
    std::vector<Area> areas;
    for (const auto [from, to] : stations_ | std::views::pairwise) {
        lengths_.push_back(lengths_.back() + glm::distance(from.place, to.place));
        areas.push_back(
            Area::between(from.place, to.place).grownBy(static_cast<int>(std::max(from.halfWidth, to.halfWidth)) + 3));
    }
    index_ = AreaIndex(areas);
}

Nearness Route::nearnessOf(std::size_t segment, glm::dvec2 place) const
{
    return Ruler(stations_[segment], stations_[segment + 1], segment).measure(place);
}

std::vector<Nearness> LaidCourse::nearestOn(const Lattice& lattice, float margin) const
{
    std::vector<Nearness> nearest(lattice.size());
    for (const std::size_t segment : segments)
        route->forEachNear(segment, lattice, margin, [&](std::size_t at, const Nearness& near) {
            if (near.gap < nearest[at].gap)
                nearest[at] = near;
        });
    return nearest;
}

std::optional<float> Laying::levelOfEarlier(glm::dvec2 place, float margin, bool (*matches)(const CourseKind&)) const
{
    Nearness nearest;
    for (const LaidCourse& other : earlier)
        if (matches(*other.course->kind))
            for (const std::size_t segment :
                 other.route->segmentsTouching(Area{place, place}.grownBy(static_cast<int>(margin) + 1)))
                if (const Nearness near = other.route->nearnessOf(segment, place); near.gap < nearest.gap)
                    nearest = near;
    return nearest.gap < margin ? std::optional(nearest.level) : std::nullopt;
}

std::optional<float> Laying::waterAt(glm::dvec2 place, float margin)
{
    std::optional<float> level = levelOfEarlier(place, margin, [](const CourseKind& kind) { return kind.isWater(); });
    const Area near = Area{glm::floor(place + 0.5), glm::floor(place + 0.5)}.grownBy(static_cast<int>(margin));
    if (!level && land.hasAny(&Survey::wet, near))
        for (const Spot& spot : land.over({{land.cellOf(near.min), land.cellOf(near.max)}, step}))
            if (spot.isWet())
                level = std::max<float>(level.value_or(spot.water), spot.water);
    return level;
}

std::optional<float> Laying::footingAt(glm::dvec2 place) const
{
    if (const auto road = levelOfEarlier(place, 1, [](const CourseKind& kind) { return &kind == &roads; }))
        return road;
    const Spot spot = land.withStep(1).at(glm::floor(place + 0.5));
    return spot.hasGround() || spot.isWet() ? std::optional<float>(std::max(spot.ground, spot.water)) : std::nullopt;
}

std::vector<Station> stationsAlong(const Course& course, double spacing)
{
    std::vector<glm::dvec2> points(course.points.begin(), course.points.end());
    points.erase(std::ranges::unique(points).begin(), points.end());
    const auto halfWidth = static_cast<float>(course.options.number("width") / 2);
    const double curve = course.options.share("curve");
    std::vector<Station> stations;
    for (std::size_t at = 0; at + 1 < points.size(); ++at) {
        const glm::dvec2 chord = points[at + 1] - points[at];
        const double length = glm::length(chord);
        // These are how a Hermite curve's tangents differ from the chord, which keeps a straight line exact.
        const glm::dvec2 leaving = (tangentAt(points, at, length) - chord) * curve;
        const glm::dvec2 arriving = (tangentAt(points, at + 1, length) - chord) * curve;
        const auto count = static_cast<std::uint32_t>(std::ceil(length / spacing));
        for (std::uint32_t number = 0; number < count; ++number) {
            const double share = 1.0 * number / count;
            stations.push_back({points[at] + share * (chord + (1 - share) * ((1 - share) * leaving - share * arriving)),
                                0, halfWidth, 0, number});
        }
    }
    stations.resize(std::max<std::size_t>(stations.size() + 1, 2), {points.back(), 0, halfWidth});
    if (const double reach = meanderReachOf(course); reach > 0)
        addMeanders(stations, reach);
    return stations;
}

double meanderReachOf(const Course& course)
{
    return std::sqrt(course.options.share("meander")) * (24 + 5 * course.options.number("width"));
}

void fillMissingLevels(std::span<Station> stations)
{
    const auto known =
        std::ranges::find_if(stations, [](const Station& station) { return !std::isnan(station.level); });
    float last = known == stations.end() ? 0 : known->level;
    for (Station& station : stations)
        last = station.level = std::isnan(station.level) ? last : station.level;
}

SettingSpec widthSetting(double initial, double minimum, double maximum)
{
    return SettingSpec::number("width", "Width", initial, minimum, maximum, "In metres");
}

SettingSpec curveSetting()
{
    return SettingSpec::percent("curve", "Curve", 0,
                                "From straight lines between its points to a smooth curve through them");
}

} // namespace terrane
