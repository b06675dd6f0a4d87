// The game's rules for the parts of a state that follow from a block's neighbours.
#pragma once

#include "formats/compass.hpp"
#include "formats/states.hpp"

#include <functional>

namespace terrane {

/// A block state resolved against the registry: its properties with their defaults, and how neighbours join it.
struct ResolvedState {
    enum class JoinKind : std::uint8_t { None, Fence, Pane, Wall, Gate, Stairs, Rail, Chest, Wire, Tripwire };

    /// `isCube` is used only for a block that the registry lacks.
    ResolvedState(std::string_view text, bool isCube);

    /// Returns a property, or its default.
    std::string_view operator[](std::string_view key) const;
    /// Whether the stated properties of a fence, pane or wall give it an arm toward a heading.
    bool hasArm(int heading) const;
    /// Whether a fence, pane or wall leaves a side unstated. The view joins such blocks by itself.
    bool hasUnstatedArms() const;

    StateText state;
    const BlockType* type;
    JoinKind kind = JoinKind::None;
    /// This is a heading, or -1 if the block faces none.
    int facing = -1;
    /// Has a bit for each heading whose face a fence can join.
    std::uint8_t sturdySides = 0;
    bool conducts = false, coversFloor = false, needsPost = false, takesWire = false;
};

/// Gives access to the blocks around one block, by their offsets from it.
struct JoinSurroundings {
    /// Offset zero is the block itself. The block directly above must be joined already.
    std::function<const ResolvedState&(glm::ivec3)> at;
    /// Whether a voxel is being written. Only those blocks have their unstated properties filled in.
    std::function<bool(glm::ivec3)> isNew;
    /// Whether the block's stated join to the neighbour at an offset is out of date.
    std::function<bool(glm::ivec3)> rejoins;
    /// A rail with nothing to join runs this way.
    int heading = 0;
};

/// New values for a block's properties. An empty value means no change. The strings live as long as the process.
struct Joins {
    std::array<std::string_view, headingCount> sides;
    /// This is the value of `shape`, `type`, `up` or `in_wall`, whichever the block has.
    std::string_view other;

    auto operator<=>(const Joins&) const = default;
    static Joins of(const JoinSurroundings& around);
    std::string appliedTo(const ResolvedState& block) const;
};

} // namespace terrane
