#include "generate/tile.hpp"

namespace terrane {

std::string TileRequest::name() const
{
    const std::string place = std::format("the tile at {},{}", corner().x, corner().y);
    return step == 1 ? place : std::format("{} with step {}", place, step);
}

Surface Surface::from(const TerraneColumn& column, Block canopy, HeightRange height, std::span<const Biome> biomes)
{
    if (column.biome >= biomes.size())
        abortWith("it used biome number {}, and declared only {}", column.biome, biomes.size());
    const auto level = [&](int y) { return y >= height.min ? std::optional(std::min(y, height.max)) : std::nullopt; };
    return {level(column.ground),
            level(column.water),
            column.biome,
            column.tint == 0 ? biomes[column.biome].tint : column.tint & 0xffffff,
            canopy,
            column.canopy_height,
            std::min<std::uint16_t>(column.canopy_cover, 100)};
}

} // namespace terrane
