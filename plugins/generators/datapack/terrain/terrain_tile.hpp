#pragma once

#include "datapack/biomes/biome_grid.hpp"
#include "datapack/data/blocks.hpp"

namespace terrane::worldgen {

/// The blocks of 32 × 32 columns, which are 2 × 2 of the game's chunks. `i` and `j` count columns from its corner.
class TerrainTile {
public:
    static constexpr int side = 32, area = side * side;

    /// Starts as air. x and z are the corner's, and the layers from `minY` to `maxY` can be written.
    TerrainTile(int x, int z, int minY, int maxY);
    /// Copies a tile with fewer or more layers at its top.
    TerrainTile(const TerrainTile& other, int maxY);

    int x() const { return x_; }
    int z() const { return z_; }
    int minY() const { return minY_; }
    int maxY() const { return minY_ + height_ - 1; }

    /// Anything above or below the layers is air.
    BlockId at(int i, int j, int y) const { return y < minY_ || y > maxY() ? air : column(i, j)[y - minY_]; }
    /// A column's first block is at `minY`.
    std::span<BlockId> column(int i, int j) { return {&blocks_[offsetOf(i, j)], static_cast<std::size_t>(height_)}; }
    std::span<const BlockId> column(int i, int j) const
    {
        return {&blocks_[offsetOf(i, j)], static_cast<std::size_t>(height_)};
    }

    /// Sets `tops` and `grounds` of one column from its blocks, of which none above `from` is anything but air.
    void measure(int i, int j, int from, const Blocks& blocks);

    /// These hold the y of each column's highest block that is not air, and of its highest solid one, at i + 32 j. They
    /// are one less than `minY` if it has none.
    std::array<std::int16_t, area> tops{}, grounds{};
    BiomeGrid biomes;
    /// Holds each column's guide for trees, from -1 for none to 1 for a dense wood, or is empty if no brush reaches it.
    std::vector<float> trees;
    /// Differs between tiles whose places or contents differ, so that what is made from them can be kept.
    std::uint64_t key = 0;

private:
    std::size_t offsetOf(int i, int j) const { return (i + side * j) * static_cast<std::size_t>(height_); }

    int x_, z_, minY_, height_;
    std::vector<BlockId> blocks_;
};

} // namespace terrane::worldgen
