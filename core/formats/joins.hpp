// The game's rules for the parts of a state that follow from a block's neighbours.
#pragma once

#include "formats/compass.hpp"
#include "formats/states.hpp"

#include <functional>

namespace terrane {

/// What those rules need to know of a state.
struct JoinFacts {
    enum class Kind : std::uint8_t { None, Fence, Pane, Wall, Gate, Stairs, Rail, Chest, Wire, Tripwire };

    /// `isCube` speaks for a block that the registry lacks.
    JoinFacts(std::string_view text, bool isCube);

    /// Returns a property, or its default.
    std::string_view operator[](std::string_view key) const;
    /// Whether it reaches out on a side, by its stated properties.
    bool hasArm(int heading) const;
    /// Whether it is a fence, a pane or a wall that does not say what it joins. The view joins those by itself.
    bool hasUnstatedArms() const;

    StateText state;
    const BlockType* type;
    Kind kind = Kind::None;
    /// A heading, or -1.
    int facing = -1;
    /// A bit for each heading whose face a fence can join.
    std::uint8_t sturdySides = 0;
    bool conducts = false, coversFloor = false, standsOnPost = false, takesWire = false;
};

/// What lies around one block. Places are measured from it.
struct JoinSurroundings {
    /// Gives the block itself too. The one right above must be joined already.
    std::function<const JoinFacts&(glm::ivec3)> at;
    /// Whether a voxel is being written. Only those blocks have their unstated properties filled in.
    std::function<bool(glm::ivec3)> isNew;
    /// Whether what the block states about a neighbour is out of date.
    std::function<bool(glm::ivec3)> rejoins;
    /// A rail with nothing to join runs this way.
    int heading = 0;
};

/// New values for a block's properties. An empty one stays as it is. They live as long as the process.
struct Joins {
    std::array<std::string_view, headingCount> sides;
    /// Of `shape`, `type`, `up` or `in_wall`, whichever its kind has.
    std::string_view other;

    auto operator<=>(const Joins&) const = default;
    static Joins of(const JoinSurroundings& around);
    std::string appliedTo(const JoinFacts& block) const;
};

} // namespace terrane
