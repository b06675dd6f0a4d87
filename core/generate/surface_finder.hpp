#pragma once

#include "landscape/tile.hpp"

namespace terrane {

/// Reads ground, water and canopy off the voxels, for a generator that does not state them.
class SurfaceFinder {
public:
    SurfaceFinder(const Tile& tile, const BlockLooks& looks);

    void derive(int pillar, Surface& surface) const;

private:
    struct Layer {
        const Chunk* chunk;
        int bottom;
        VoxelBits ground, water, leaves;
    };

    /// The chunks from the top down, without those that have no ground, water or leaves.
    std::vector<Layer> layers_;
};

} // namespace terrane
