#include "render/marks.hpp"

#include <glm/geometric.hpp>

#include <numbers>

namespace terrane {
namespace {

/// Returns the part of a line that the camera can see. All points are in camera space.
std::optional<std::array<glm::dvec3, 2>> clipToView(glm::dvec3 from, glm::dvec3 to, glm::dvec2 extent)
{
    constexpr double nearest = 0.05;
    double first = 0;
    double last = 1;
    for (const glm::dvec4 plane : {glm::dvec4(0, 0, 1, -nearest),
                                   {1, 0, extent.x, 0},
                                   {-1, 0, extent.x, 0},
                                   {0, 1, extent.y, 0},
                                   {0, -1, extent.y, 0}}) {
        const double atFrom = glm::dot(plane, glm::dvec4(from, 1));
        const double atTo = glm::dot(plane, glm::dvec4(to, 1));
        if (atFrom < 0 && atTo < 0)
            return std::nullopt;
        if (atFrom < 0)
            first = std::max(first, atFrom / (atFrom - atTo));
        if (atTo < 0)
            last = std::min(last, atFrom / (atFrom - atTo));
    }
    return first <= last ? std::optional(std::array{glm::mix(from, to, first), glm::mix(from, to, last)})
                         : std::nullopt;
}

} // namespace

glm::vec3 channelsOf(Colour colour)
{
    return glm::vec3(colour >> 16, colour >> 8 & 255, colour & 255) / 255.0f;
}

void Marks::addBox(const Box& box, Colour colour)
{
    forEachIn({{0, 0, 0}, {1, 1, 1}}, [&](glm::ivec3 corner) {
        const glm::dvec3 from(box.min + corner * box.size());
        for (int axis = 0; axis < 3; ++axis) {
            glm::dvec3 to = from;
            to[axis] += box.size()[axis];
            if (corner[axis] == 0)
                lines.push_back({from, to, colour});
        }
    });
}

void Marks::addCircle(glm::dvec3 centre, glm::dvec3 across, glm::dvec3 along, Colour colour)
{
    constexpr int sides = 64;
    const auto pointAt = [&](int side) {
        const double angle = 2 * std::numbers::pi * side / sides;
        return centre + across * std::cos(angle) + along * std::sin(angle);
    };
    for (int side = 0; side < sides; ++side)
        lines.push_back({pointAt(side), pointAt(side + 1), colour});
}

void Marks::addRing(glm::dvec3 centre, double radius, Colour colour)
{
    addCircle(centre, {radius, 0, 0}, {0, 0, radius}, colour);
}

void Marks::addOutline(const Tint& volume, glm::dvec3 eye)
{
    if (volume.outline == Tint::Outline::Box) {
        addBox(volume.box, volume.colour);
        return;
    }
    const bool isSphere = volume.outline == Tint::Outline::Sphere;
    const glm::dvec3 centre = volume.box.centre();
    const double radius = volume.box.size().x / 2.0;
    const glm::dvec3 rise(0, isSphere ? 0 : volume.box.size().y / 2.0, 0);
    addRing(centre + rise, radius, volume.colour);
    if (!isSphere)
        addRing(centre - rise, radius, volume.colour);

    // The silhouette is where rays from the eye graze the shape.
    const glm::dvec3 toEye = (eye - centre) * glm::dvec3(1, isSphere ? 1 : 0, 1);
    const double t = radius * radius / glm::dot(toEye, toEye);
    if (t >= 1)
        return;
    const glm::dvec3 middle = centre + toEye * t;
    const glm::dvec3 sideways = glm::normalize(glm::dvec3(toEye.z + 1e-9, 0, -toEye.x)) * radius * std::sqrt(1 - t);
    if (isSphere)
        addCircle(middle, sideways, glm::cross(sideways, glm::normalize(toEye)), volume.colour);
    else
        for (const glm::dvec3 edge : {middle - sideways, middle + sideways})
            lines.push_back({edge - rise, edge + rise, volume.colour});
}

std::vector<MarkInstance> projectLines(std::span<const Marks::Line> lines, const Camera& camera, glm::dvec2 size,
                                       double pixelRatio)
{
    const glm::dvec2 extent = camera.halfExtent(size.x / size.y);
    // Dark borders go under every line, so that the lines show on any ground and join cleanly.
    std::vector<MarkInstance> hidden;
    std::vector<MarkInstance> borders;
    std::vector<MarkInstance> shown;
    std::vector<MarkInstance> topBorders;
    std::vector<MarkInstance> onTop;
    for (const Marks::Line& line : lines) {
        const auto ends = clipToView(camera.localOf(line.from), camera.localOf(line.to), 1.05 * extent);
        if (!ends)
            continue;
        const auto instance = [&](float extraWidth, bool hides, glm::vec4 colour) {
            const auto end = [&](glm::dvec3 at) {
                return glm::vec4(glm::dvec2(at) / (at.z * extent) * size / 2.0, hides ? 1 / at.z : 0,
                                 (line.width + extraWidth) * pixelRatio / 2);
            };
            return MarkInstance{end(ends->front()), end(ends->back()), colour};
        };
        if (!line.onTop)
            hidden.push_back(instance(-0.4f, false, {channelsOf(line.colour), 0.35}));
        (line.onTop ? topBorders : borders).push_back(instance(2, !line.onTop, {0, 0, 0, 0.5}));
        (line.onTop ? onTop : shown).push_back(instance(0, !line.onTop, {channelsOf(line.colour), 1}));
    }
    for (const auto* group : {&borders, &shown, &topBorders, &onTop})
        hidden.append_range(*group);
    return hidden;
}

} // namespace terrane
