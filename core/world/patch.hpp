#pragma once

#include "voxel/attachment.hpp"
#include "voxel/chunk.hpp"
#include "voxel/orientation.hpp"

#include <string>

namespace terrane {

/// Calls `visit(chunkY, riseWithin)` for the one or two chunks that a chunk overlaps once it has risen.
void forEachLanding(int chunkY, int rise, const auto& visit)
{
    visit(chunkY + chunkOf(rise), withinChunk(rise));
    if (withinChunk(rise) != 0)
        visit(chunkY + chunkOf(rise) + 1, withinChunk(rise) - chunkSide);
}

/// 0 stands for none.
constexpr int olderVersion(int one, int other)
{
    return one == 0 || (other != 0 && other < one) ? other : one;
}

/// What is written in one chunk. The rest of it is `Block::unwritten()`.
struct Patch {
    Chunk blocks{Block::unwritten()};
    std::vector<Attachment> attachments{};
    /// The oldest of the Minecraft files that its blocks came from, or 0.
    int dataVersion = 0;

    /// One block in some voxels.
    static Patch of(const VoxelBits& voxels, Block block);

    VoxelBits written() const;
    /// Returns the voxels that hold a block other than air, or an entity.
    VoxelBits occupied() const;
    bool empty() const { return attachments.empty() && isEmpty(written()); }
    /// Whether nothing beneath can show.
    bool covers() const;

    void overlay(const Patch& upper);
    void erase(const VoxelBits& voxels);
    /// What is in those voxels.
    Patch only(VoxelBits voxels) const;
    /// Moved up by -31 to 31, without what leaves the chunk.
    Patch lifted(int rise) const;
    /// Calls `visit(chunk, part)` with what a rise of any size puts in each chunk.
    void forEachLiftedPart(ChunkPos at, int rise, const auto& visit) const
    {
        forEachLanding(at.y, rise, [&](int chunkY, int riseWithin) {
            if (const Patch part = lifted(riseWithin); !part.empty())
                visit(ChunkPos(at.x, chunkY, at.z), part);
        });
    }
};

} // namespace terrane
