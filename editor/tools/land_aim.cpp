#include "tools/land_aim.hpp"

#include "landscape/route.hpp"

#include <glm/trigonometric.hpp>

namespace terrane {
namespace {

/// Where no land is loaded, which only the map can show, the height does not matter.
glm::dvec3 pointOnLand(glm::dvec2 place, const TerrainView& terrain)
{
    constexpr int usualLevel = 64;
    return {place.x + 0.5, terrain.levelAt(glm::floor(place + 0.5)).value_or(usualLevel) + 1.1, place.y + 0.5};
}

glm::dvec2 directionOf(double degrees)
{
    return {std::cos(glm::radians(degrees)), std::sin(glm::radians(degrees))};
}

/// Returns half of a stamp's width and depth. One whose image cannot be read is square.
glm::dvec2 halfSizeOf(const LandStroke& stamp)
{
    const glm::dvec2 pixels = attempt([&] {
                                  return stamp.options.image() ? stamp.options.image()->size() : glm::ivec2(1);
                              }).value_or(glm::ivec2(1));
    return pixels * (stamp.brush.radius / std::max(pixels.x, pixels.y));
}

} // namespace

std::optional<glm::ivec2> placeUnder(const Pointer& pointer, const TerrainView& terrain)
{
    if (pointer.onMap)
        return glm::clamp<2, double>(glm::floor(*pointer.onMap), -worldReach, worldReach);
    return pointer.inView ? terrain.castToLevel(pointer.ray(), pointer.distance) : std::nullopt;
}

double pixelsTo(glm::dvec2 place, const Pointer& pointer, const TerrainView& terrain)
{
    if (pointer.onMap)
        return glm::distance(place + 0.5, *pointer.onMap) / pointer.metresPerMapPixel;
    const auto pixel = pointer.inView ? pointer.pixelOf(pointOnLand(place, terrain)) : std::nullopt;
    return pixel ? glm::distance(*pixel, pointer.at) : HUGE_VAL;
}

double metresPerPixelAt(glm::ivec2 place, const Pointer& pointer, const TerrainView& terrain)
{
    return pointer.onMap ? pointer.metresPerMapPixel : pointer.metresPerPixelAt(pointOnLand(place, terrain));
}

std::vector<glm::ivec2> lineOf(const Feature& feature)
{
    const auto* course = std::get_if<Course>(&feature);
    if (course == nullptr || course->options.number("curve") == 0 || course->points.size() < 3)
        return pointsOf(feature);
    const Area around = Area::around(course->points);
    const double spacing = std::max(glm::length(glm::dvec2(around.max - around.min)) / 64, 4.0);
    return {std::from_range, stationsAlong(*course, spacing) | std::views::transform([](const Station& station) {
                                 return glm::ivec2(glm::round(station.place));
                             })};
}

void Draper::dot(glm::dvec2 place, float width) const
{
    const glm::dvec3 point = pointOnLand(place, terrain);
    marks.lines.push_back({point, point, colour, width, true});
}

void Draper::line(glm::dvec2 from, glm::dvec2 to, float width) const
{
    const int parts = std::clamp(static_cast<int>(glm::distance(from, to) / 8), 1, 24);
    glm::dvec3 last = pointOnLand(from, terrain);
    for (int part = 1; part <= parts; ++part) {
        const glm::dvec3 next = pointOnLand(glm::mix(from, to, 1.0 * part / parts), terrain);
        marks.lines.push_back({std::exchange(last, next), next, colour, width, true});
    }
}

void Draper::ring(glm::dvec2 centre, double radius, float width) const
{
    const int sides = std::clamp(static_cast<int>(3 * radius), 32, 256);
    const auto pointAt = [&](int side) {
        return pointOnLand(centre + radius * directionOf(360.0 * side / sides), terrain);
    };
    glm::dvec3 last = pointAt(0);
    for (int side = 1; side <= sides; ++side) {
        const glm::dvec3 next = pointAt(side);
        marks.lines.push_back({std::exchange(last, next), next, colour, width, true});
    }
}

void Draper::band(std::span<const glm::ivec2> points, double halfWidth, float width) const
{
    constexpr double narrowestWithEdges = 12;
    for (const auto [from, to] : points | std::views::pairwise) {
        line(from, to, width);
        if (halfWidth < narrowestWithEdges || from == to)
            continue;
        const glm::dvec2 aside = halfWidth * glm::normalize(glm::dvec2(from.y - to.y, to.x - from.x));
        for (const glm::dvec2 offset : {aside, -aside})
            line(glm::dvec2(from) + offset, glm::dvec2(to) + offset, width / 2);
    }
    if (points.size() == 1 || (points.size() > 1 && halfWidth >= narrowestWithEdges))
        ring(points.front(), halfWidth, width / 2);
    if (points.size() > 1 && halfWidth >= narrowestWithEdges)
        ring(points.back(), halfWidth, width / 2);
}

void Draper::feature(const Feature& feature, float width) const
{
    if (!isStamp(feature)) {
        band(lineOf(feature), halfWidthOf(feature), width);
        return;
    }
    const auto& stamp = std::get<LandStroke>(feature);
    const glm::dvec2 centre = stamp.path.front().from;
    const glm::dvec2 half = halfSizeOf(stamp);
    const glm::dvec2 east = half.x * directionOf(stamp.options.number("rotate"));
    const glm::dvec2 south = half.y * directionOf(stamp.options.number("rotate") + 90);
    const std::array corners{-east - south, east - south, east + south, south - east, -east - south};
    for (const auto [from, to] : corners | std::views::pairwise)
        line(centre + from, centre + to, width);
}

glm::dvec2 stampHandle(glm::ivec2 centre, const Settings& settings)
{
    const Options options(settings);
    return glm::dvec2(centre) + options.number("size") / 2 * directionOf(options.number("rotate"));
}

Settings stampSettingsFor(glm::ivec2 centre, glm::ivec2 handle, bool snaps)
{
    const glm::dvec2 arm = handle - centre;
    const double step = snaps ? 15 : 1;
    return {{"size",
             std::clamp<double>(std::round(2 * glm::length(arm)), 2 * stampBrush.minRadius, 2 * stampBrush.maxRadius)},
            {"rotate", step * std::round(glm::degrees(std::atan2(arm.y, arm.x)) / step) + 0.0}};
}

} // namespace terrane
