#pragma once

#include "landscape/tile.hpp"
#include "voxel/chunk_builder.hpp"
#include "voxel/mix.hpp"

namespace terrane {

/// Changes a generated tile, a pillar at a time. The tile's own chunks stay as they were until `finish`. Ranges are
/// inclusive, and what lies outside the world's height is ignored.
class TileEditor {
public:
    TileEditor(Tile& tile, const TileRequest& request, HeightRange height, const BlockLooks& looks)
        : tile_(tile), request_(request), height_(height), looks_(looks), builders_(tile.chunks.size())
    {
    }

    const TileRequest& request() const { return request_; }
    HeightRange height() const { return height_; }
    glm::ivec2 placeOf(int pillar) const
    {
        return request_.corner() + glm::ivec2(pillar % chunkSide, pillar / chunkSide) * request_.step;
    }
    Surface& surface(int pillar) { return tile_.surfaces[pillar]; }
    /// The reference is valid until the next call.
    const BlockLook& lookOf(Block block)
    {
        const auto [entry, isNew] = knownLooks_.try_emplace(block);
        return isNew ? entry->second = looks_.of(block) : entry->second;
    }
    /// Returns whether a block could be ground: it has bulk, and is neither water nor vegetation.
    bool isSolid(Block block);

    Block at(int pillar, int y) const;
    void fill(int pillar, int low, int high, Block block);
    void fill(int pillar, int low, int high, const Mix& mix);
    /// Fills only the voxels whose block passes a test.
    void replace(int pillar, int low, int high, Block block, const auto& matches)
    {
        forEachPart(low, high, [&](std::size_t index, std::uint32_t bits) {
            const Chunk& chunk = chunkAt(index);
            std::uint32_t matching = 0;
            chunk.forEachRun(pillar, [&](int from, int to, std::uint32_t entry) {
                if (const std::uint32_t run = bitRange(from, to) & bits; run != 0 && matches(chunk.palette()[entry]))
                    matching |= run;
            });
            write(index, pillar, matching, block);
        });
    }
    /// Removes the trees above a height, and with `withPlants` the small plants and snow too.
    void clearAbove(int pillar, int y, bool withPlants);
    /// Gives the cells from a height upward the biome of their columns again.
    void clearBiomeCells(int pillar, int low)
    {
        if (!tile_.biomeCells.empty())
            tile_.biomeCells.numbers.fill(pillar % chunkSide, pillar / chunkSide, low, height_.max, 0, height_);
    }
    /// The attachment's x and z are within the tile.
    void attach(Attachment attachment) { added_.push_back(std::move(attachment)); }

    /// Drops the block entities whose blocks have been replaced.
    void dropStrayBlockEntities();
    void finish();

private:
    void forEachPart(int low, int high, const auto& visit) const
    {
        low = std::max(low, height_.min);
        high = std::min(high, height_.max);
        for (int chunkY = chunkOf(low); low <= high; low = ++chunkY * chunkSide)
            visit(static_cast<std::size_t>(chunkY - tile_.firstChunk),
                  bitRange(withinChunk(low), std::min(high - chunkY * chunkSide, chunkSide - 1)));
    }
    const Chunk& chunkAt(std::size_t index) const
    {
        return builders_[index] ? builders_[index]->current() : tile_.chunks[index];
    }
    void write(std::size_t index, int pillar, std::uint32_t bits, Block block);

    Tile& tile_;
    TileRequest request_;
    HeightRange height_;
    const BlockLooks& looks_;
    boost::unordered_flat_map<Block, BlockLook> knownLooks_;
    std::vector<std::unique_ptr<ChunkBuilder>> builders_;
    std::vector<Attachment> added_;
};

/// Returns the block of a state that the engine itself names.
inline Block blockNamed(std::string_view state)
{
    return valueOrThrow(Block::parse(state));
}

} // namespace terrane
