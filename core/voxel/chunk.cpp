#include "voxel/chunk.hpp"

#include "voxel/chunk_builder.hpp"

#include <terrane/multiversion.hpp>
#include <xxhash.h>

#include <algorithm>
#include <map>
#include <utility>

namespace terrane {
namespace {

constexpr int batch = 64; // what the vector registers hold

TERRANE_MULTIVERSION void addMatches(std::span<const VoxelBits> planes, std::uint32_t index, VoxelBits& selected)
{
    for (int first = 0; first < chunkArea; first += batch) {
        std::array<std::uint32_t, batch> matches;
        matches.fill(~0U);
        for (std::size_t plane = 0; plane < planes.size(); ++plane) {
            const std::uint32_t flip = (index >> plane & 1) - 1;
            for (int at = 0; at < batch; ++at)
                matches[at] &= planes[plane][first + at] ^ flip;
        }
        for (int at = 0; at < batch; ++at)
            selected[first + at] |= matches[at];
    }
}

/// Returns whether any voxel's index exceeds `index`, comparing from the lowest bit up.
TERRANE_MULTIVERSION bool anyAbove(std::span<const VoxelBits> planes, std::uint32_t index)
{
    std::uint32_t any = 0;
    for (int first = 0; first < chunkArea; first += batch) {
        std::array<std::uint32_t, batch> above{};
        for (std::size_t plane = 0; plane < planes.size(); ++plane) {
            const std::uint32_t clear = (index >> plane & 1) - 1;
            for (int at = 0; at < batch; ++at)
                above[at] = (above[at] & planes[plane][first + at]) | ((above[at] | planes[plane][first + at]) & clear);
        }
        for (const std::uint32_t bits : above)
            any |= bits;
    }
    return any != 0;
}

TERRANE_MULTIVERSION int countBits(const VoxelBits& bits)
{
    int count = 0;
    for (const std::uint32_t pillar : bits)
        count += std::popcount(pillar);
    return count;
}

/// Holds the palette indices of a row of pillars, by y and then by x.
using IndexRow = std::array<std::array<std::uint32_t, chunkSide>, chunkSide>;

IndexRow readRow(std::span<const VoxelBits> planes, int firstPillar)
{
    IndexRow indices{};
    for (int y = 0; y < chunkSide; ++y)
        for (std::size_t plane = 0; plane < planes.size(); ++plane)
            for (int x = 0; x < chunkSide; ++x)
                indices[y][x] |= (planes[plane][firstPillar + x] >> y & 1) << plane;
    return indices;
}

/// Returns the blocks that are used, in order of first appearance, and makes the planes for that palette.
TERRANE_MULTIVERSION std::vector<Block>
renumberInOrder(std::span<const Block> palette, std::span<const VoxelBits> planes, std::vector<VoxelBits>& renumbered)
{
    constexpr std::uint32_t unseen = ~0U;
    std::vector<Block> order;
    boost::unordered_flat_map<Block, std::uint32_t> known; // A palette may name a block twice.
    std::vector<std::uint32_t> numbers(palette.size(), unseen);
    renumbered.resize(planes.size());
    for (int first = 0; first < chunkArea; first += chunkSide) {
        IndexRow indices = readRow(planes, first);
        for (int x = 0; x < chunkSide; ++x)
            for (auto& level : indices) {
                if (numbers[level[x]] == unseen) [[unlikely]] {
                    const auto [entry, isNew] =
                        known.try_emplace(palette[level[x]], static_cast<std::uint32_t>(order.size()));
                    numbers[level[x]] = entry->second;
                    if (isNew)
                        order.push_back(entry->first);
                }
                level[x] = numbers[level[x]];
            }
        for (std::size_t plane = 0; plane < planes.size(); ++plane) {
            std::array<std::uint32_t, chunkSide> words{};
            for (int y = 0; y < chunkSide; ++y)
                for (int x = 0; x < chunkSide; ++x)
                    words[x] |= (indices[y][x] >> plane & 1) << y;
            std::ranges::copy(words, &renumbered[plane][first]);
        }
    }
    renumbered.resize(std::bit_width(order.size() - 1));
    return order;
}

} // namespace

int countVoxels(const VoxelBits& bits)
{
    return sdk::dispatch<countBits>(bits);
}

Chunk Chunk::only(const VoxelBits& voxels, Block block)
{
    if (std::ranges::all_of(voxels, [](std::uint32_t pillar) { return pillar == ~0U; }))
        return Chunk(block);
    return {{Block::unwritten(), block}, {voxels}};
}

VoxelBits Chunk::select(std::span<const std::uint32_t> indices) const
{
    constexpr std::size_t maxPasses = 64; // past this, one walk over the runs is cheaper than a pass for each index
    VoxelBits selected{};
    if (indices.size() <= maxPasses) {
        for (const std::uint32_t index : indices)
            sdk::dispatch<addMatches>(planes_, index, selected);
        return selected;
    }
    std::vector<bool> wanted(palette_.size());
    for (const std::uint32_t index : indices)
        wanted[index] = true;
    for (int pillar = 0; pillar < chunkArea; ++pillar)
        forEachRun(pillar, [&](int low, int high, std::uint32_t index) {
            if (wanted[index])
                selected[pillar] |= bitRange(low, high);
        });
    return selected;
}

bool Chunk::isValid() const
{
    const std::size_t highest = palette_.size() - 1;
    if (palette_.empty() || std::cmp_not_equal(planes_.size(), std::bit_width(highest)))
        return false;
    return std::has_single_bit(palette_.size()) ||
           !sdk::dispatch<anyAbove>(planes_, static_cast<std::uint32_t>(highest));
}

std::pair<std::uint64_t, std::uint64_t> Chunk::digest() const
{
    const XXH128_hash_t hash = XXH3_128bits_withSeed(planes_.data(), planes().size_bytes(),
                                                     XXH3_64bits(palette_.data(), palette().size_bytes()));
    return {hash.low64, hash.high64};
}

Chunk Chunk::canonical() const
{
    if (isUniform())
        return Chunk(palette_.front());
    if (!hasFewBlocks()) {
        std::vector<VoxelBits> planes;
        std::vector<Block> palette = sdk::dispatch<renumberInOrder>(palette_, planes_, planes);
        return {std::move(palette), std::move(planes)};
    }
    std::map<int, std::uint32_t> byFirstVoxel;
    for (std::uint32_t index = 0; index < palette_.size(); ++index)
        for (int pillar = 0; pillar < chunkArea; ++pillar)
            if (const std::uint32_t bits = bitsOf(pillar, index)) {
                byFirstVoxel.emplace(pillar * chunkSide + std::countr_zero(bits), index);
                break;
            }
    ChunkBuilder builder(Chunk(at({0, 0, 0})));
    for (const auto& [voxel, index] : byFirstVoxel)
        builder.fill(select(std::array{index}), palette_[index]);
    return std::move(builder).finish();
}

} // namespace terrane
