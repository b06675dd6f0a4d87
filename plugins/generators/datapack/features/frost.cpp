#include "datapack/features/frost.hpp"

namespace terrane::worldgen::features {

Frost::Frost(const BiomeFeatures& features, const Biomes& biomes, const Traits& traits, int seaLevel)
    : features_(features), biomes_(biomes), traits_(traits)
{
    for (const Biome& biome : biomes.all()) {
        // From 17 m above the sea, the air cools by 1 in 800 m, and a noise moves that by about 8 m.
        const double margin = std::min<double>(biome.temperature, biome.hasThaws ? 0.2 : 100) - 0.15;
        if (!features.of(static_cast<BiomeId>(warmBelow_.size())).freezes)
            warmBelow_.push_back(INT32_MAX);
        else
            warmBelow_.push_back(margin < 0.001 ? INT32_MIN : seaLevel + 17 - 10 + static_cast<int>(margin * 800));
    }
}

void Frost::cover(TerrainTile& tile) const
{
    const BiomeGrid& grid = tile.biomes;
    int warmBelow = INT32_MAX;
    for (const Pos cell : Box({}, {BiomeGrid::side - 1, 0, BiomeGrid::side - 1}))
        for (const BiomeId biome : grid.column(grid.firstX() + cell.x, grid.firstZ() + cell.z))
            warmBelow = std::min(warmBelow, warmBelow_[biome]);

    for (int index = 0; index < TerrainTile::area; ++index) {
        const int i = index % TerrainTile::side;
        const int j = index / TerrainTile::side;
        int y = std::min<int>(tile.tops[index], tile.maxY());
        if (y + 1 < warmBelow)
            continue;
        while (y >= tile.minY() && !traits_.is(tile.at(i, j, y), trait::solid | trait::water | trait::lava))
            --y;
        if (y < tile.minY())
            continue;
        const Pos top{tile.x() + i, y, tile.z() + j};
        const BiomeId biome = grid.at(top.x, y + 1, top.z);
        const std::span<BlockId> column = tile.column(i, j).subspan(static_cast<std::size_t>(y - tile.minY()));
        if (freezes(biome, top, column[0])) {
            column[0] = traits_.ice;
        } else if (y < tile.maxY() && traits_.is(column[1], trait::empty) && getsSnow(biome, top, column[0])) {
            column[0] = traits_[column[0]].snowy;
            column[1] = traits_.snow;
            tile.tops[index] = std::max(tile.tops[index], static_cast<std::int16_t>(y + 1));
        }
    }
}

} // namespace terrane::worldgen::features
