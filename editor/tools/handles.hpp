#pragma once

#include "render/marks.hpp"
#include "tools/pointer.hpp"

namespace terrane {

/// A knob that stands out from one face of a box, and is dragged along its axis.
struct Handle {
    int axis;
    /// It is -1 for the low face, and 1 for the high one.
    int side;
    glm::dvec3 foot, knob;

    /// Returns the box's handle that is under the pointer.
    static std::optional<Handle> at(const Pointer& pointer, const Box& box);

    /// Returns how many blocks the pointer has moved along the axis since the press, or nothing past the horizon.
    std::optional<int> travel(const Pointer& pressed, const Pointer& now) const;
};

/// Draws a box's six handles as seen by the camera of `view`.
void markHandles(Marks& marks, const Box& box, const Pointer& view, const std::optional<Handle>& highlighted);

} // namespace terrane
