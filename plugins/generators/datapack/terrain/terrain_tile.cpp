#include "datapack/terrain/terrain_tile.hpp"

namespace terrane::worldgen {

TerrainTile::TerrainTile(int x, int z, int minY, int maxY)
    : x_(x),
      z_(z),
      minY_(minY),
      height_(std::max(maxY - minY + 1, 1)),
      blocks_(static_cast<std::size_t>(area * height_))
{
}

TerrainTile::TerrainTile(const TerrainTile& other, int maxY) : TerrainTile(other.x_, other.z_, other.minY_, maxY)
{
    tops = other.tops;
    grounds = other.grounds;
    biomes = other.biomes;
    trees = other.trees;
    key = other.key;
    for (int j = 0; j < side; ++j)
        for (int i = 0; i < side; ++i)
            std::ranges::copy_n(other.column(i, j).begin(), std::min(height_, other.height_), column(i, j).begin());
}

void TerrainTile::measure(int i, int j, int from, const Blocks& blocks)
{
    const std::span<const BlockId> held = column(i, j);
    int y = std::min(from, maxY());
    while (y >= minY_ && blocks.isAir(held[y - minY_]))
        --y;
    tops[i + side * j] = static_cast<std::int16_t>(y);
    while (y >= minY_ && blocks.matter(held[y - minY_]) != Blocks::Matter::Solid)
        --y;
    grounds[i + side * j] = static_cast<std::int16_t>(y);
}

} // namespace terrane::worldgen
