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

    /// The voxels hold no air. Throws if there are none, or if they span too large a box.
    Object(std::vector<Voxel> voxels, std::vector<Attachment> attachments);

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
    int height_ = 0, reach_ = 0, footReach_ = 0, meanHeight_ = 0;
    Block commonestTop_;
};

} // namespace terrane
