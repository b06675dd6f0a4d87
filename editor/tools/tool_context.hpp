#pragma once

#include "edit/paste.hpp"
#include "edit/placement_rules.hpp"
#include "stream/session.hpp"
#include "tools/options.hpp"
#include "tools/pointer.hpp"

namespace terrane {

/// A clip that is shown in the world and not yet placed.
struct FloatingPaste {
    std::shared_ptr<const Clip> clip;
    Placement placement;
    /// Placing it takes its blocks away from where they came from.
    bool moves = false;
    /// Otherwise it follows the pointer, `lift` above what that is on.
    bool pinned = false;
    int lift = 0;

    Box box() const { return placement.boxOf(*clip); }
    /// About its middle.
    void turn(Orientation by);
};

/// What the tools share. Failures throw Exception.
struct ToolContext {
    Session& session;
    ToolOptions& options;
    HeightRange height;
    /// Empty for the top visible one of its kind.
    std::string layer{}, landscapeLayer{};
    /// The anchored pieces, with their boxes where they are now.
    std::vector<Piece> pieces{};
    /// The highest y that the height slice shows.
    std::optional<int> ceiling{};
    std::optional<Box> selection{};
    std::optional<FloatingPaste> ghost{};
    /// The boxes that a move leaves and lands in, until it is known to be stored.
    std::optional<std::pair<Box, Box>> pendingMove{};

    IsOwnBlock ownBlocks() const;
    Mix mix() const;
    /// Gives the block in hand a quarter turn from how the pointer would place it.
    void turnHeldBlock(const Pointer& pointer) const;
    Mask mask() const;
    /// Kept within the world.
    void select(const Box& box);

    std::optional<RayHit> pick(const Pointer& pointer, bool throughPlants) const;
    /// The block that is pointed at, through plants.
    std::optional<glm::ivec3> solidAt(const Pointer& pointer) const;
    /// Where a new block would go: against that one, or where there is nothing to build on, ahead of the camera.
    std::optional<glm::ivec3> spaceAt(const Pointer& pointer, double fallbackDistance = 8) const;

    /// Where a block would go if it were placed by hand, as in the game.
    struct Spot {
        glm::ivec3 voxel;
        Click click;
    };
    std::optional<Spot> spotFor(Block held, const Pointer& pointer) const;

    void apply(Edit edit) const { session.apply(std::move(edit), layer); }
    void sketch(Edit edit) const { session.sketch(std::move(edit), layer); }
};

} // namespace terrane
