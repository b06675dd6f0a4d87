#pragma once

#include "render/marks.hpp"
#include "tools/pointer.hpp"

namespace terrane {

/// A knob that stands out from one face of a box, and is dragged along its axis.
struct Handle {
    int axis;
    /// -1 or 1.
    int side;
    glm::dvec3 foot, knob;

    /// Of the six, the one that is under the pointer.
    static std::optional<Handle> at(const Pointer& pointer, const Box& box);

    /// How many blocks along its axis the pointer has gone since the press. Nothing when that runs past the horizon.
    std::optional<int> travel(const Pointer& pressed, const Pointer& now) const;
};

/// `view` gives the camera, and `highlighted` is drawn larger.
void markHandles(Marks& marks, const Box& box, const Pointer& view, const std::optional<Handle>& highlighted);

} // namespace terrane
