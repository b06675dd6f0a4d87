#include "world/patch.hpp"

#include "voxel/chunk_builder.hpp"

#include <algorithm>

namespace terrane {

VoxelBits Patch::written() const
{
    VoxelBits bits = blocks.where([](Block block) { return block == Block::unwritten(); });
    for (std::uint32_t& pillar : bits)
        pillar = ~pillar;
    return bits;
}

VoxelBits Patch::occupied() const
{
    VoxelBits bits = blocks.where([](Block block) { return block != Block::unwritten() && !block.isAir(); });
    for (const Attachment& attachment : attachments)
        bits[pillarAt(attachment.voxel.x, attachment.voxel.z)] |= 1U << attachment.voxel.y;
    return bits;
}

bool Patch::covers() const
{
    return !std::ranges::contains(blocks.palette(), Block::unwritten());
}

void Patch::overlay(const Patch& upper)
{
    if (!attachments.empty())
        std::erase_if(attachments,
                      [covered = upper.written()](const Attachment& lower) { return hasVoxel(covered, lower.voxel); });
    attachments.append_range(upper.attachments);
    dataVersion = olderVersion(dataVersion, upper.dataVersion);
    if (blocks.isUniform() && !covers()) {
        blocks = upper.blocks;
        return;
    }
    ChunkBuilder builder(std::move(blocks));
    builder.overlay(upper.blocks);
    blocks = std::move(builder).finish();
}

void Patch::erase(const VoxelBits& voxels)
{
    std::erase_if(attachments, [&](const Attachment& attachment) { return hasVoxel(voxels, attachment.voxel); });
    ChunkBuilder builder(std::move(blocks));
    for (int pillar = 0; pillar < chunkArea; ++pillar)
        builder.fill(pillar, voxels[pillar], Block::unwritten());
    blocks = std::move(builder).finish();
}

Patch Patch::only(VoxelBits voxels) const
{
    for (std::uint32_t& pillar : voxels)
        pillar = ~pillar;
    Patch part = *this;
    if (!isEmpty(voxels))
        part.erase(voxels);
    return part;
}

Patch Patch::lifted(int rise) const
{
    if (rise == 0)
        return *this;
    const auto lift = [rise](std::uint32_t pillar) { return rise > 0 ? pillar << rise : pillar >> -rise; };
    std::vector<VoxelBits> planes(std::from_range, blocks.planes());
    for (VoxelBits& plane : planes)
        std::ranges::transform(plane, plane.begin(), lift);
    Patch moved{Chunk({std::from_range, blocks.palette()}, std::move(planes)), {}, dataVersion};
    VoxelBits vacated;
    vacated.fill(~lift(~0U));
    moved.erase(vacated);
    for (const Attachment& attachment : attachments)
        if (const int y = attachment.voxel.y + rise; withinChunk(y) == y)
            moved.attachments.emplace_back(attachment).voxel.y = y;
    return moved;
}

} // namespace terrane
