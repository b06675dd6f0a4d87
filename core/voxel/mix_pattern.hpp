#pragma once

#include "voxel/mix.hpp"

#include <mutex>

namespace terrane {

/// Lays a mix over the world's voxels. A voxel's block depends only on its position, so a preview shows what will be
/// written. The pattern repeats, too far apart to be seen, so that a large fill stores only a few distinct chunks. Any
/// thread may use it.
class MixPattern {
public:
    explicit MixPattern(Mix mix) : mix_(std::move(mix)) {}

    /// The chunk's other voxels are `Block::unwritten()`.
    Chunk over(const VoxelBits& voxels, ChunkPos at) const;

private:
    /// The pattern repeats after this many chunks.
    static constexpr int across = 4, high = 8;

    struct Tile {
        std::once_flag isMade;
        std::vector<VoxelBits> planes;
    };

    /// Returns the planes of each voxel's number among the mix's parts.
    const std::vector<VoxelBits>& planesAt(ChunkPos at) const;

    Mix mix_;
    mutable std::array<Tile, std::size_t{across} * across * high> tiles_;
};

} // namespace terrane
