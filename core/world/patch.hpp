#pragma once

#include "voxel/chunk.hpp"
#include "voxel/orientation.hpp"

#include <string>

namespace terrane {

/// A block entity or an entity. It belongs to a voxel, and goes when that is overwritten.
struct Attachment {
    enum class Kind : std::uint8_t { BlockEntity, Entity };

    Kind kind = Kind::BlockEntity;
    /// Within its chunk.
    glm::ivec3 voxel{};
    /// Of an entity, from its voxel's centre.
    glm::dvec3 offset{};
    /// How it has been turned since `nbt` was written.
    Orientation orientation;
    int dataVersion = 0;
    /// Never looked into, so any position in it is out of date.
    std::string nbt;

    bool operator==(const Attachment&) const = default;
};

/// Calls `visit(chunkY, riseWithin)` for the one or two chunks that a chunk overlaps once it has risen.
void forEachLanding(int chunkY, int rise, const auto& visit)
{
    visit(chunkY + chunkOf(rise), withinChunk(rise));
    if (withinChunk(rise) != 0)
        visit(chunkY + chunkOf(rise) + 1, withinChunk(rise) - chunkSide);
}

/// What is written in one chunk. The rest of it is `Block::unwritten()`.
struct Patch {
    Chunk blocks{Block::unwritten()};
    std::vector<Attachment> attachments{};

    /// One block in some voxels.
    static Patch of(const VoxelBits& voxels, Block block);

    VoxelBits written() const;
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
