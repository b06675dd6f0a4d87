#pragma once

#include "voxel/block.hpp"
#include "voxel/space.hpp"

#include <bit>
#include <span>
#include <vector>

namespace terrane {

/// 32 x 32 x 32 blocks: a palette, and one plane of bits for each bit of a palette index. So a whole pillar is
/// filled, compared or masked in a few word operations, and a uniform chunk has no planes at all.
class Chunk {
public:
    explicit Chunk(Block everywhere = {}) : palette_{everywhere} {}
    /// Every index must lie within the palette. Entries need not be used.
    Chunk(std::vector<Block> palette, std::vector<VoxelBits> planes)
        : palette_(std::move(palette)), planes_(std::move(planes))
    {
    }

    /// Returns a chunk whose other voxels are `Block::unwritten()`.
    static Chunk only(const VoxelBits& voxels, Block block);

    std::span<const Block> palette() const { return palette_; }
    std::span<const VoxelBits> planes() const { return planes_; }
    bool isUniform() const { return planes_.empty(); }
    /// With few blocks, a pass for each is quicker than walking the runs, which may be single voxels.
    bool hasFewBlocks() const { return palette_.size() <= 16; }

    std::uint32_t indexAt(int pillar, int y) const
    {
        std::uint32_t index = 0;
        for (std::size_t plane = 0; plane < planes_.size(); ++plane)
            index |= (planes_[plane][pillar] >> y & 1) << plane;
        return index;
    }

    Block at(glm::ivec3 local) const { return palette_[indexAt(pillarAt(local.x, local.z), local.y)]; }

    /// Returns the voxels of a pillar that hold a palette index.
    std::uint32_t bitsOf(int pillar, std::uint32_t index) const
    {
        std::uint32_t bits = ~0U;
        for (std::size_t plane = 0; plane < planes_.size(); ++plane)
            bits &= planes_[plane][pillar] ^ ((index >> plane & 1) - 1);
        return bits;
    }

    /// Calls `visit(low, high, index)` for each run of equal blocks in a pillar, upward. `high` is inclusive.
    void forEachRun(int pillar, const auto& visit) const
    {
        std::uint32_t tops = 1U << 31;
        for (const VoxelBits& plane : planes_)
            tops |= plane[pillar] ^ plane[pillar] >> 1;
        for (int low = 0; tops != 0; tops &= tops - 1) {
            const int high = std::countr_zero(tops);
            visit(low, high, indexAt(pillar, high));
            low = high + 1;
        }
    }

    void forEachRunDownward(int pillar, const auto& visit) const
    {
        std::uint32_t bottoms = 1;
        for (const VoxelBits& plane : planes_)
            bottoms |= plane[pillar] ^ plane[pillar] << 1;
        for (int high = chunkSide - 1; high >= 0;) {
            const int low = std::bit_width(bottoms) - 1;
            visit(low, high, indexAt(pillar, low));
            bottoms ^= 1U << low;
            high = low - 1;
        }
    }

    /// Returns the voxels whose palette index is among `indices`.
    VoxelBits select(std::span<const std::uint32_t> indices) const;

    /// Returns the voxels whose block passes a test.
    VoxelBits where(const auto& matches) const
    {
        std::vector<std::uint32_t> indices;
        for (std::uint32_t index = 0; index < palette_.size(); ++index)
            if (matches(palette_[index]))
                indices.push_back(index);
        return select(indices);
    }

    /// Checks an untrusted chunk: the planes must suit the palette, and no index may lie past it.
    bool isValid() const;

    /// Returns the form that equal chunks share: a palette in order of first appearance, with no unused entries.
    Chunk canonical() const;
    /// Hashes the palette and the planes as they are. It is valid within one process.
    std::pair<std::uint64_t, std::uint64_t> digest() const;

private:
    friend class ChunkBuilder;

    std::vector<Block> palette_;
    std::vector<VoxelBits> planes_;
};

int countVoxels(const VoxelBits& bits);

} // namespace terrane
