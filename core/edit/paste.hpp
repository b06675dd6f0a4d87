#pragma once

#include "edit/copy_box.hpp"
#include "edit/mask.hpp"

namespace terrane {

inline constexpr int maxStackedCopies = 1000;

struct Placement {
    /// This is the lowest corner of the pasted box, after turning.
    glm::ivec3 corner{};
    Orientation orientation{};
    /// If false, the clip's air leaves the world as it is.
    bool withAir = true;
    /// An anchored paste becomes a piece that follows the ground. A pad also levels the ground beneath it.
    bool anchored = false, padded = false;

    bool operator==(const Placement&) const = default;
    Box boxOf(const Box& source) const { return {corner, corner + glm::abs(orientation.apply(source.size())) - 1}; }
    Box boxOf(const Clip& clip) const { return boxOf(clip.box); }
};

// The edits below fail if they reach outside the world, where blocks would be lost.

Edit pasteClip(std::shared_ptr<const Clip> clip, const Placement& placement, const Mask& mask = {});
/// The mask chooses the blocks that move, and all of them are placed. So with `onlyAir` the move fails if it would
/// cover other blocks, and with a ceiling it fails if it would put blocks above that.
Edit moveBox(const Box& box, const Placement& placement, const Mask& mask = {});
/// Repeats a box beside itself. `direction` is a unit step along one axis.
Edit stackBox(const Box& box, glm::ivec3 direction, int copies, bool withAir, const Mask& mask = {});

} // namespace terrane
