#pragma once

#include "edit/clip.hpp"
#include "edit/mask.hpp"

namespace terrane {

inline constexpr int maxStackedCopies = 1000;

struct Placement {
    /// The lowest corner of what is pasted, after it is turned.
    glm::ivec3 corner{};
    Orientation orientation{};
    /// Without, the clip's air leaves the world as it is.
    bool withAir = true;
    /// It becomes a piece that follows the ground, and with a pad also levels the ground right beneath it.
    bool anchored = false, padded = false;

    bool operator==(const Placement&) const = default;
    Box boxOf(const Box& source) const { return {corner, corner + glm::abs(orientation.apply(source.size())) - 1}; }
    Box boxOf(const Clip& clip) const { return boxOf(clip.box); }
};

// These refuse to reach outside the world, where blocks would be lost.

Edit pasteClip(std::shared_ptr<const Clip> clip, const Placement& placement, const Mask& mask = {});
/// The mask chooses the blocks that move, and every one of them lands. So a mask of air instead refuses a move that
/// would cover other blocks, and a slice refuses one that would put blocks above it.
Edit moveBox(const Box& box, const Placement& placement, const Mask& mask = {});
/// Repeats a box beside itself. `direction` is a unit step along one axis.
Edit stackBox(const Box& box, glm::ivec3 direction, int copies, bool withAir, const Mask& mask = {});

} // namespace terrane
