#pragma once

#include "voxel/attachment.hpp"
#include "voxel/chunk.hpp"
#include "voxel/orientation.hpp"

#include <string>

namespace terrane {

/// Calls `visit(chunkY, riseWithin)` for the one or two chunks that a chunk overlaps when moved up by `rise`.
void forEachLiftedChunk(int chunkY, int rise, const auto& visit)
{
    visit(chunkY + chunkOf(rise), withinChunk(rise));
    if (withinChunk(rise) != 0)
        visit(chunkY + chunkOf(rise) + 1, withinChunk(rise) - chunkSide);
}

/// Version 0 means none, and is ignored.
constexpr int olderVersion(int one, int other)
{
    return one == 0 || (other != 0 && other < one) ? other : one;
}

/// Holds one chunk's stored edits. Its other voxels are `Block::unwritten()`.
struct Patch {
    Chunk blocks{Block::unwritten()};
    std::vector<Attachment> attachments{};
    /// This is the oldest Minecraft data version among the blocks' sources, or 0.
    int dataVersion = 0;

    static Patch of(const VoxelBits& voxels, Block block) { return {Chunk::only(voxels, block)}; }

    VoxelBits written() const;
    /// Returns the voxels that hold a block other than air, or an entity.
    VoxelBits occupied() const;
    bool empty() const { return attachments.empty() && isEmpty(written()); }
    /// Returns true if no voxel is unwritten.
    bool covers() const;

    void overlay(const Patch& upper);
    void erase(const VoxelBits& voxels);
    /// Returns the part that lies in `voxels`.
    Patch only(VoxelBits voxels) const;
    /// Returns the patch moved up by -31 to 31, without what leaves the chunk.
    Patch lifted(int rise) const;
    /// Calls `visit(chunk, part)` for each part of the patch after a rise of any size.
    void forEachLiftedPart(ChunkPos at, int rise, const auto& visit) const
    {
        forEachLiftedChunk(at.y, rise, [&](int chunkY, int riseWithin) {
            if (const Patch part = lifted(riseWithin); !part.empty())
                visit(ChunkPos(at.x, chunkY, at.z), part);
        });
    }
};

} // namespace terrane
