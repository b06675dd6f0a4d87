#include "tools/handles.hpp"

#include <glm/geometric.hpp>

namespace terrane {
namespace {

std::vector<Handle> handlesOf(const Box& box, const Pointer& view)
{
    constexpr double stalkPixels = 26;
    std::vector<Handle> handles;
    for (int axis = 0; axis < 3; ++axis)
        for (const int side : {-1, 1}) {
            glm::dvec3 outward{};
            outward[axis] = side;
            const glm::dvec3 foot = box.centre() + outward * (box.size()[axis] / 2.0);
            handles.push_back({axis, side, foot, foot + outward * stalkPixels * view.metresPerPixelAt(foot)});
        }
    // They are drawn from far to near.
    std::ranges::sort(handles, std::greater(),
                      [&](const Handle& handle) { return view.camera.localOf(handle.knob).z; });
    return handles;
}

} // namespace

std::optional<Handle> Handle::at(const Pointer& pointer, const Box& box)
{
    std::optional<Handle> found;
    double nearest = 12;
    for (const Handle& handle : handlesOf(box, pointer))
        if (const auto pixel = pointer.pixelOf(handle.knob);
            pointer.inView && pixel && glm::distance(*pixel, pointer.at) <= nearest) {
            nearest = glm::distance(*pixel, pointer.at) + 1; // so that a handle in front of this one wins
            found = handle;
        }
    return found;
}

std::optional<int> Handle::travel(const Pointer& pressed, const Pointer& now) const
{
    // Where the axis comes nearest to the pointer's ray.
    const auto placeOf = [&](const Pointer& pointer) -> std::optional<double> {
        const Ray ray = pointer.ray();
        const glm::dvec3 toKnob = knob - ray.origin;
        const double alignment = ray.direction[axis];
        const double depth = (glm::dot(toKnob, ray.direction) - alignment * toKnob[axis]) / (1 - alignment * alignment);
        return depth > 0 && depth < maxViewDistance ? std::optional(depth * alignment - toKnob[axis]) : std::nullopt;
    };
    const auto from = placeOf(pressed);
    const auto to = placeOf(now);
    return from && to ? std::optional(static_cast<int>(std::lround(*to - *from))) : std::nullopt;
}

void markHandles(Marks& marks, const Box& box, const Pointer& view, const std::optional<Handle>& highlighted)
{
    constexpr std::array<Colour, 3> axisColours{0xff5d5d, 0x6fe36f, 0x5d9bff};
    for (const Handle& handle : handlesOf(box, view)) {
        const bool isHighlighted = highlighted && highlighted->axis == handle.axis && highlighted->side == handle.side;
        const Colour colour = isHighlighted ? 0xffffff : axisColours[handle.axis];
        marks.lines.push_back({handle.foot, handle.knob, colour, 2, true});
        marks.lines.push_back({handle.knob, handle.knob, colour, isHighlighted ? 16.0f : 12.0f, true});
    }
}

} // namespace terrane
