#pragma once

#include "datapack/biomes/biomes.hpp"

#include <algorithm>

namespace terrane::worldgen {

/// The biomes of the cells of 4 × 4 × 4 m in a tile, and of one more cell all round. Places are the world's.
class BiomeGrid {
public:
    static constexpr int side = 10;

    BiomeGrid() = default;
    /// x and z are the tile's corner.
    BiomeGrid(int x, int z, int minY, int height, std::uint64_t zoomKey);

    /// These count cells, whose places are a quarter of the blocks'.
    int firstX() const { return firstX_; }
    int firstY() const { return firstY_; }
    int firstZ() const { return firstZ_; }
    int layers() const { return layers_; }

    std::span<const BiomeId> cells() const { return cells_; }
    /// A column's first cell is at `firstY`.
    std::span<BiomeId> column(int cellX, int cellZ)
    {
        return {&cells_[offsetOf(cellX, cellZ)], static_cast<std::size_t>(layers_)};
    }
    std::span<const BiomeId> column(int cellX, int cellZ) const
    {
        return {&cells_[offsetOf(cellX, cellZ)], static_cast<std::size_t>(layers_)};
    }
    /// Above and below the world, its last cells go on.
    BiomeId cell(int cellX, int cellY, int cellZ) const
    {
        return cells_[offsetOf(cellX, cellZ) + static_cast<std::size_t>(std::clamp(cellY - firstY_, 0, layers_ - 1))];
    }
    /// Returns the biome of a block in the tile. Its borders are jittered, as the game's surface and features see them.
    BiomeId at(int x, int y, int z) const;

private:
    std::size_t offsetOf(int cellX, int cellZ) const
    {
        return (cellX - firstX_ + side * (cellZ - firstZ_)) * static_cast<std::size_t>(layers_);
    }

    int firstX_ = 0, firstY_ = 0, firstZ_ = 0, layers_ = 0;
    std::uint64_t zoomKey_ = 0;
    std::vector<BiomeId> cells_;
};

/// Returns how far the middle of a biome's cell is moved along x, y and z, in cells.
std::array<double, 3> jitterOf(std::uint64_t zoomKey, int cellX, int cellY, int cellZ);

} // namespace terrane::worldgen
