#pragma once

#include "landscape/survey.hpp"
#include "landscape/tile_editor.hpp"

namespace terrane {

/// A schematic or a model that layers stand on the land. Its foot is the middle of its lowest blocks, such as a trunk.
class Object {
public:
    static constexpr int maxSide = 128, maxHeight = 384;
    /// No part of an object lies further than this from its foot, along x or z.
    static constexpr int maxReach = maxSide;
    static constexpr int maxRootDepth = 24;

    struct Voxel {
        glm::ivec3 place;
        Block block;
    };

    /// A vertical run of one block, as it lies in a tile.
    struct PlacedRun {
        int pillar, low, high;
        Block block;
        bool isLeaves, isLowest;
    };

    /// The voxels hold no air. Throws if there are none, or if they span too large a box. `foot` replaces the usual
    /// one, and must lie within `maxReach` and `maxHeight` of every voxel.
    Object(std::vector<Voxel> voxels, std::vector<Attachment> attachments, std::optional<glm::ivec3> foot = {});

    /// Throws if an object may not be that large.
    static void requireFits(glm::ivec3 size);

    int height() const { return height_; }
    /// Returns how far the object reaches from its foot along x or z, however it is turned.
    int reach() const { return reach_; }
    /// Returns the same for its lowest blocks alone.
    int footReach() const { return footReach_; }
    /// These describe the object as seen from above, for the far view.
    int area() const { return static_cast<int>(pillars_.size()); }
    int meanHeight() const { return meanHeight_; }
    Block commonestTop() const { return commonestTop_; }

    /// Draws the part that lies in a tile, with the lowest blocks at the foot's y. Leaves give way to what is there.
    /// With `hasRoots`, the lowest blocks are continued down to the ground.
    void draw(TileEditor& tile, glm::ivec3 foot, Orientation orientation, bool hasRoots) const;
    /// Calls `visit(PlacedRun)` for the part that lies in a tile.
    void forEachRun(const TileRequest& request, glm::ivec3 foot, Orientation orientation, const auto& visit) const
    {
        const glm::ivec2 start = glm::ivec2(foot.x, foot.z) - request.corner();
        const int shift = std::countr_zero(static_cast<unsigned>(request.step));
        // A place is one of the tile's columns if it has none of these bits.
        const int strayBits = ~((chunkSide - 1) << shift);
        const std::vector<Block>& palette = palettes_[orientation.turns + (orientation.mirrored ? 4 : 0)];
        const auto flat = [](glm::ivec3 vector) { return glm::ivec2(vector.x, vector.z); };
        const glm::ivec2 east = flat(orientation.apply(glm::ivec3(1, 0, 0)));
        const glm::ivec2 south = flat(orientation.apply(glm::ivec3(0, 0, 1)));
        for (const Pillar& own : pillars_) {
            const glm::ivec2 local = start + east * own.offset.x + south * own.offset.y;
            if (((local.x | local.y) & strayBits) != 0)
                continue;
            for (const Run& run : std::span(runs_).subspan(own.firstRun, own.runCount))
                visit(PlacedRun{pillarAt(local.x >> shift, local.y >> shift), foot.y + run.low, foot.y + run.high,
                                palette[run.entry], isLeaves_[run.entry], run.low == lowest_});
        }
    }
    /// Returns the block entities and entities that lie in a tile, with x and z within it.
    std::vector<Attachment> attachmentsIn(const TileRequest& request, HeightRange height, glm::ivec3 foot,
                                          Orientation orientation) const;

private:
    struct Run {
        std::int16_t low, high;
        std::uint32_t entry;
    };
    struct Pillar {
        glm::ivec2 offset;
        std::uint32_t firstRun, runCount;
    };

    void describeFromAbove();

    std::vector<Pillar> pillars_;
    std::vector<Run> runs_;
    /// There is a palette for each orientation, at `turns + 4 * mirrored`.
    std::array<std::vector<Block>, 8> palettes_;
    std::vector<bool> isLeaves_;
    std::vector<Attachment> attachments_;
    int lowest_ = maxHeight, height_ = 0, reach_ = 0, footReach_ = 0, meanHeight_ = 0;
    Block commonestTop_;
};

} // namespace terrane
