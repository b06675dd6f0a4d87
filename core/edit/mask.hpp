#pragma once

#include "edit/world_voxels.hpp"
#include "voxel/block_filter.hpp"

namespace terrane {

/// Limits an edit to the voxels that pass every test that is set.
struct Mask {
    std::optional<BlockFilter> blocks{};
    bool onlyAir = false;
    /// Passes only solid blocks with a face next to something see-through.
    bool onlySurface = false;
    std::optional<Box> within{};
    /// Protects the voxels above this y, which a height slice hides.
    std::optional<int> ceiling{};

    /// Its `height`, `block` and `underwater` are the voxel's own, and its other terms those of the land there.
    std::shared_ptr<const MaskExpression> where{};

    bool readsWorld() const { return blocks || onlyAir || onlySurface || (where && where->readsLand()); }
    void restrict(VoxelBits& voxels, ChunkPos at, WorldVoxels& world) const;
};

} // namespace terrane
