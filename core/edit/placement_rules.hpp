// Implements the game's rules for the state that a held block takes when it is placed.
#pragma once

#include "formats/compass.hpp"
#include "voxel/block.hpp"

#include <cmath>
#include <functional>
#include <optional>

namespace terrane {

/// Describes how a user points at the voxel that a block goes in.
struct Click {
    /// This direction points out of the clicked face.
    int face = upward;
    /// The clicked point is relative to the voxel's lowest corner.
    glm::dvec3 spot{0.5, 0, 0.5};
    /// Both are in degrees: the yaw clockwise from north, and the pitch upward.
    double yaw = 0, pitch = 0;
    /// If set, the block faces this way whatever the view.
    std::optional<int> facing{};

    int heading() const { return static_cast<int>(std::lround(yaw / 90) & 3); }
};

/// Returns the block at an offset from the voxel that is being placed.
using BlockFinder = std::function<Block(glm::ivec3)>;

/// Properties that `held` states are kept. Joins with neighbours are left to the `Joiner`.
Block placedState(Block held, const Click& click, const BlockFinder& around);

/// Returns the result of placing `held` into `there`, such as a slab into a slab or water into a fence. No face means
/// that the click was on another block.
std::optional<Block> combinedState(Block held, Block there, std::optional<int> clickedFace);

/// Describes the second voxel of a door, a bed or a tall plant.
struct OtherPart {
    glm::ivec3 offset;
    Block block;

    static std::optional<OtherPart> of(Block block);
    /// Returns whether `there`, the block at the offset, is this part.
    bool matches(Block there) const;
};

/// Returns true for air, water, grass and other blocks that placing overwrites.
bool isReplaceable(Block block);
/// Returns true for water and for blocks that stand in water.
bool holdsWater(Block block);
bool belongsInWater(Block block);

/// Returns the held block after a quarter turn, starting from how `click` would place it.
Block turnedInHand(Block held, const Click& click);

} // namespace terrane
