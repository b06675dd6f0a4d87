#include "voxel/chunk_builder.hpp"

#include "voxel/cube_planes.hpp"

#include <algorithm>

namespace terrane {

ChunkBuilder::ChunkBuilder(Chunk start) : chunk_(std::move(start))
{
    for (std::uint32_t index = 0; index < chunk_.palette_.size(); ++index)
        indices_.emplace(chunk_.palette_[index], index);
}

std::uint32_t ChunkBuilder::findOrAdd(Block block)
{
    const auto [entry, added] = indices_.emplace(block, static_cast<std::uint32_t>(chunk_.palette_.size()));
    if (added) {
        chunk_.palette_.push_back(block);
        if (chunk_.palette_.size() > std::size_t{1} << chunk_.planes_.size()) {
            chunk_.planes_.reserve(4); // enough for most, and saves copying as they grow
            chunk_.planes_.emplace_back();
        }
    }
    recent_[block.number() % recent_.size()] = {block.number(), entry->second};
    return entry->second;
}

void ChunkBuilder::fill(const Box& local, Block block)
{
    if (local == Box::ofChunk({0, 0, 0})) {
        *this = ChunkBuilder(Chunk(block));
        return;
    }
    const std::uint32_t bits = bitRange(local.min.y, local.max.y);
    std::uint32_t index = indexOf(block);
    for (VoxelBits& plane : chunk_.planes_) {
        const std::uint32_t set = bits & -(index & 1);
        for (int z = local.min.z; z <= local.max.z; ++z)
            for (std::uint32_t& word : std::span(plane).subspan(pillarAt(local.min.x, z), local.size().x))
                word = (word & ~bits) | set;
        index >>= 1;
    }
}

void ChunkBuilder::fill(const VoxelBits& voxels, Block block)
{
    std::uint32_t index = indexOf(block);
    for (VoxelBits& plane : chunk_.planes_) {
        const std::uint32_t set = -(index & 1);
        for (int pillar = 0; pillar < chunkArea; ++pillar)
            plane[pillar] = (plane[pillar] & ~voxels[pillar]) | (voxels[pillar] & set);
        index >>= 1;
    }
}

void ChunkBuilder::fillCube(glm::ivec3 corner, std::span<const Block> palette,
                            std::span<const std::uint16_t, 4096> indices)
{
    std::vector<std::uint16_t> numbers;
    numbers.reserve(palette.size());
    for (const Block block : palette)
        numbers.push_back(static_cast<std::uint16_t>(indexOf(block)));
    writeCubePlanes(numbers, indices, corner, chunk_.planes_);
}

void ChunkBuilder::overlay(const Chunk& layer)
{
    if (!std::ranges::contains(layer.palette(), Block::unwritten())) {
        *this = ChunkBuilder(layer);
        return;
    }
    if (layer.hasFewBlocks()) {
        for (std::uint32_t index = 0; index < layer.palette().size(); ++index)
            if (const Block block = layer.palette()[index]; block != Block::unwritten())
                if (const VoxelBits voxels = layer.select(std::array{index}); !isEmpty(voxels))
                    fill(voxels, block);
        return;
    }
    for (int pillar = 0; pillar < chunkArea; ++pillar)
        layer.forEachRun(pillar, [&](int low, int high, std::uint32_t index) {
            if (const Block block = layer.palette()[index]; block != Block::unwritten())
                fill(pillar, bitRange(low, high), block);
        });
}

Chunk ChunkBuilder::finish() &&
{
    const auto constant = [](const VoxelBits& plane) {
        return plane[0] == -(plane[0] & 1) && std::equal(plane.begin() + 1, plane.end(), plane.begin());
    };
    if (std::ranges::all_of(chunk_.planes_, constant))
        return Chunk(chunk_.at({0, 0, 0}));
    return std::move(chunk_);
}

} // namespace terrane
