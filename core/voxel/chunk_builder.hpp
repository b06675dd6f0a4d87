#pragma once

#include "voxel/chunk.hpp"

#include <boost/unordered/unordered_flat_map.hpp>

namespace terrane {

/// Writes into a chunk, a pillar at a time.
class ChunkBuilder {
public:
    explicit ChunkBuilder(Chunk start = Chunk());

    void fill(int pillar, std::uint32_t bits, Block block)
    {
        std::uint32_t index = indexOf(block);
        for (VoxelBits& plane : chunk_.planes_) {
            plane[pillar] = (plane[pillar] & ~bits) | (bits & -(index & 1));
            index >>= 1;
        }
    }

    /// `local` is in the chunk's own coordinates.
    void fill(const Box& local, Block block);

    void fill(const VoxelBits& voxels, Block block);

    /// Fills a 16³ cube whose corner is at multiples of 16. `indices` are at x + 16 z + 256 y, and within the palette.
    void fillCube(glm::ivec3 corner, std::span<const Block> palette, std::span<const std::uint16_t, 4096> indices);
    /// Copies every voxel that is not `Block::unwritten()`.
    void overlay(const Chunk& layer);

    /// Returns the voxels of a pillar that hold a block.
    std::uint32_t bitsOf(int pillar, Block block) const
    {
        if (const Recent& recent = recent_[block.number() % recent_.size()]; recent.block == block.number())
            return chunk_.bitsOf(pillar, recent.index);
        const auto found = indices_.find(block);
        return found == indices_.end() ? 0 : chunk_.bitsOf(pillar, found->second);
    }

    /// Returns the chunk as it is so far.
    const Chunk& current() const { return chunk_; }
    Chunk finish() &&;

private:
    struct Recent {
        std::uint32_t block = ~0U;
        std::uint32_t index = 0;
    };

    std::uint32_t indexOf(Block block)
    {
        const Recent& recent = recent_[block.number() % recent_.size()];
        return recent.block == block.number() ? recent.index : findOrAdd(block);
    }

    std::uint32_t findOrAdd(Block block);

    Chunk chunk_;
    boost::unordered_flat_map<Block, std::uint32_t> indices_;
    std::array<Recent, 64> recent_;
};

} // namespace terrane
