#pragma once

#include "formats/compass.hpp"
#include "voxel/block.hpp"
#include "voxel/space.hpp"

namespace terrane {

/// One of the eight ways to lay something down: east and west swapped or not, and then quarter turns, clockwise as
/// seen from above.
struct Orientation {
    int turns = 0;
    bool mirrored = false;

    bool operator==(const Orientation&) const = default;
    Orientation then(Orientation next) const
    {
        return {(next.turns + (next.mirrored ? -turns : turns)) & 3, mirrored != next.mirrored};
    }
    Orientation inverse() const { return {mirrored ? turns : -turns & 3, mirrored}; }

    /// Transforms a point about the origin.
    template <class Number>
    glm::vec<3, Number> apply(glm::vec<3, Number> at) const
    {
        if (mirrored)
            at.x = -at.x;
        for (int turn = 0; turn < turns; ++turn)
            at = {-at.z, at.y, at.x};
        return at;
    }

    /// Turns one of the six directions. It also works for headings that count from the south.
    int turnedDirection(int direction) const
    {
        return direction < headingCount ? turnedBy(mirrored ? -direction : direction, turns) : direction;
    }

    /// Rewrites a node's `param2`, and the properties that name a direction or a side, even those left at defaults.
    Block apply(Block block) const;
};

} // namespace terrane
