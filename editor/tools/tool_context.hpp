#pragma once

#include "edit/anchors.hpp"
#include "edit/fill.hpp"
#include "edit/paste.hpp"
#include "edit/placement_rules.hpp"
#include "operations/operation.hpp"
#include "session/session.hpp"
#include "tools/pointer.hpp"

namespace terrane {

/// A clip that is previewed in the world and not yet placed.
struct FloatingPaste {
    std::shared_ptr<const Clip> clip;
    Placement placement;
    /// Placing the paste removes its blocks from where they were copied.
    bool moves = false;
    /// A paste that is not pinned follows the pointer, `lift` blocks above the surface.
    bool pinned = false;
    int lift = 0;
    /// The history shows this name of the file that the clip came from, if it is not empty.
    std::string name{};

    Box box() const { return placement.boxOf(*clip); }
    /// Turns the paste about its middle.
    void turn(Orientation by);
};

struct MaskOptions {
    /// The blocks that pass, as the user typed them. Empty text passes any block.
    std::string blocks;
    /// A mask of the land, as the user typed it.
    std::string where{};
    bool onlyAir = false, onlySurface = false, onlySelection = false;

    bool isSet() const { return !blocks.empty() || !where.empty() || onlyAir || onlySurface || onlySelection; }
};

/// The options that several tools and commands use. They are kept from one world to the next.
struct SharedOptions {
    /// The mix to build with, as the user typed it.
    std::string blocks = "bricks";
    MaskOptions mask;
    AnchorOptions anchor;
    bool anchorsPastes = false;
};

/// The state that all tools share. Its methods throw `Exception` if an option is invalid.
struct ToolContext {
    /// It is null while no world is open, and tools then get no input.
    Session* session = nullptr;
    HeightRange height{};
    SharedOptions options{};
    /// The name of the layer to write to, for each kind. An empty name means the top visible layer of that kind.
    std::map<const LayerKind*, std::string> layers{};
    /// The layer that is chosen in the list, of whatever kind.
    Layer chosenLayer{};
    /// The anchored pieces, with their boxes at their present height.
    std::vector<Piece> pieces{};
    /// The highest y that the height slice shows.
    std::optional<int> ceiling{};
    std::optional<Box> selection{};
    std::optional<SectionLine> section{};
    /// The view hides the land in front of the section, while that tool is chosen.
    bool cutsAtSection = false;
    /// The stroke, stamp, lake or path that is selected. It may have been deleted or hidden since.
    std::optional<FeatureId> feature{};
    std::optional<FloatingPaste> paste{};
    /// The source and the destination of a move that is not yet known to be stored.
    std::optional<std::pair<Box, Box>> pendingMove{};

    /// Returns the world's generator, or null while no world is open.
    std::shared_ptr<const Generator> generator() const { return session ? session->snapshot().generator : nullptr; }
    std::string layer(const LayerKind& kind = voxelLayers) const
    {
        return layers.contains(&kind) ? layers.at(&kind) : "";
    }
    IsOwnBlock ownBlocks() const;
    Mix mix() const;
    Mask mask() const;
    /// Takes the block under the pointer to build with, or with Shift adds it to the mix.
    void pickBlock(const Pointer& pointer);
    /// Gives the held block a quarter turn from how the pointer would place it.
    void turnHeldBlock(const Pointer& pointer);
    /// Clamps the box to the world.
    void select(const Box& box);

    std::optional<RayHit> pick(const Pointer& pointer, bool throughPlants) const;
    /// Returns the block under the pointer, ignoring plants.
    std::optional<glm::ivec3> solidAt(const Pointer& pointer) const;
    /// Returns the voxel against the face under the pointer, or in an empty view one ahead of the camera.
    std::optional<glm::ivec3> spaceAt(const Pointer& pointer, double fallbackDistance = 8,
                                      bool throughTrees = false) const;

    /// Where and how a block would be placed by hand in the game.
    struct Spot {
        glm::ivec3 voxel;
        Click click;
    };
    std::optional<Spot> spotFor(Block held, const Pointer& pointer) const;

    void apply(Edit edit) const { session->apply(std::move(edit), layer()); }
    void preview(Edit edit) const { session->previewEdit(std::move(edit), layer()); }
    void apply(const Operation& operation, OperationArguments arguments) const;
    /// Only for an operation on features or on layers' settings.
    void preview(const Operation& operation, OperationArguments arguments) const;
    /// Throws if a height slice is on, since it hides some of what the landscape would change.
    void requireWholeView() const;
    void discardPreview() const { session->discardPreview(); }
};

} // namespace terrane
