// How the game turns a block in the hand into states in the world.
#pragma once

#include "formats/compass.hpp"
#include "voxel/block.hpp"

#include <functional>
#include <optional>

namespace terrane {

/// How a user points at the voxel that a block goes in.
struct Click {
    /// The direction out of the face that was clicked.
    int face = upward;
    /// Where on that face, from the voxel's lowest corner.
    glm::dvec3 spot{0.5, 0, 0.5};
    /// In degrees: the yaw clockwise from the north, and the pitch upward.
    double yaw = 0, pitch = 0;
    /// The direction that the block is to face, whatever the view.
    std::optional<int> facing{};

    int heading() const { return static_cast<int>(std::lround(yaw / 90) & 3); }
};

/// Gives the block at an offset from that voxel.
using BlockFinder = std::function<Block(glm::ivec3)>;

/// Properties that `held` states are kept. Joins with neighbours are left to the `Joiner`.
Block placedState(Block held, const Click& click, const BlockFinder& around);

/// Returns what a block becomes if `held` goes into it, as a slab into a slab or water into a fence. With no face,
/// the click was on another block.
std::optional<Block> combinedState(Block held, Block there, std::optional<int> clickedFace);

/// The second voxel of a door, a bed or a tall plant.
struct OtherPart {
    glm::ivec3 offset;
    Block block;

    static std::optional<OtherPart> of(Block block);
    /// Whether a block that is at the offset is that part.
    bool matches(Block there) const;
};

/// Whether a placed block takes its place: air, water, grass and the like.
bool isReplaceable(Block block);
/// Whether it is water, or stands in water.
bool holdsWater(Block block);
bool belongsInWater(Block block);

/// Returns the block in hand after a quarter turn. It starts from how `click` would have placed it.
Block turnedInHand(Block held, const Click& click);

} // namespace terrane
