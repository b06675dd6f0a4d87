#include "voxel/mix_pattern.hpp"

#include <terrane/multiversion.hpp>
#include <terrane/random.hpp>

#include <algorithm>

namespace terrane {
namespace {

/// Holds a word for each pillar of a row.
using PillarRow = std::array<std::uint32_t, chunkSide>;
/// Holds a random 16-bit number for each voxel of a row, as a plane for each bit, lowest first.
using Rolls = std::array<PillarRow, 16>;

Rolls rollsFor(ChunkPos at, int z)
{
    Rolls rolls;
    for (int x = 0; x < chunkSide; ++x) {
        sdk::Random random(static_cast<std::uint64_t>(pillarAt(x, z)), at.x, at.z, at.y);
        for (std::size_t bit = 0; bit < rolls.size(); bit += 2) {
            const std::uint64_t bits = random.bits();
            rolls[bit][x] = static_cast<std::uint32_t>(bits);
            rolls[bit + 1][x] = static_cast<std::uint32_t>(bits >> 32);
        }
    }
    return rolls;
}

PillarRow atLeast(const Rolls& rolls, std::uint32_t threshold)
{
    PillarRow reached;
    reached.fill(~0U);
    for (const PillarRow& words : rolls) {
        for (int x = 0; x < chunkSide; ++x)
            reached[x] = (reached[x] & words[x]) | ((reached[x] | words[x]) & ((threshold & 1) - 1));
        threshold >>= 1;
    }
    return reached;
}

TERRANE_MULTIVERSION void rollParts(std::span<const Mix::Part> parts, ChunkPos at, std::span<VoxelBits> planes)
{
    for (int z = 0; z < chunkSide; ++z) {
        const Rolls rolls = rollsFor(at, z);
        // A voxel's number goes up by one for each part whose start its roll reaches.
        double start = 0;
        for (std::uint32_t part = 1; part < parts.size(); ++part) {
            start += parts[part - 1].weight;
            const PillarRow reached = atLeast(rolls, static_cast<std::uint32_t>(std::min(start * 0x1p16, 0x1p16 - 1)));
            for (std::size_t plane = 0; ((part ^ (part - 1)) >> plane) != 0; ++plane)
                for (int x = 0; x < chunkSide; ++x)
                    planes[plane][pillarAt(x, z)] ^= reached[x];
        }
    }
}

} // namespace

const std::vector<VoxelBits>& MixPattern::planesAt(ChunkPos at) const
{
    const ChunkPos toCorner(across / 2, 0, across / 2);
    const ChunkPos within = (at + toCorner) & ChunkPos(across - 1, high - 1, across - 1);
    Tile& tile = tiles_[within.x + across * (within.z + across * within.y)];
    std::call_once(tile.isMade, [&] {
        tile.planes.resize(std::bit_width(mix_.parts().size() - 1));
        sdk::dispatch<rollParts>(mix_.parts(), within - toCorner, std::span(tile.planes));
    });
    return tile.planes;
}

Chunk MixPattern::over(const VoxelBits& voxels, ChunkPos at) const
{
    const std::size_t parts = mix_.parts().size();
    if (parts == 1)
        return Chunk::only(voxels, mix_.parts().front().block);
    std::vector palette(std::from_range, mix_.parts() | std::views::transform(&Mix::Part::block));
    std::vector<VoxelBits> planes = planesAt(at);
    if (countVoxels(voxels) < chunkArea * chunkSide) {
        palette.push_back(Block::unwritten());
        planes.resize(std::bit_width(parts));
        for (std::size_t plane = 0; plane < planes.size(); ++plane) {
            const std::uint32_t elsewhere = -static_cast<std::uint32_t>(parts >> plane & 1);
            for (int pillar = 0; pillar < chunkArea; ++pillar)
                planes[plane][pillar] = (planes[plane][pillar] & voxels[pillar]) | (elsewhere & ~voxels[pillar]);
        }
    }
    return {std::move(palette), std::move(planes)};
}

} // namespace terrane
