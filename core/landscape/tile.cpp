#include "landscape/tile.hpp"

#include "base/spelling.hpp"
#include "base/text.hpp"
#include "formats/block_registry.hpp"

#include <algorithm>
#include <ranges>

namespace terrane {

std::string TileRequest::name() const
{
    const std::string place = std::format("the tile at {},{}", corner().x, corner().y);
    return step == 1 ? place : std::format("{} with step {}", place, step);
}

std::string typedBiomeName(std::string_view typed)
{
    std::string name = lowered(trimmed(typed));
    std::ranges::replace(name, ' ', '_');
    return name;
}

bool isBiomeNamed(const Biome& biome, std::string_view name)
{
    return vanillaName(biome.id) == name || (biome.id.size() == name.size() && lowered(biome.id) == name);
}

const Biome& biomeNamed(std::span<const Biome> biomes, std::string_view typed)
{
    const std::string name = typedBiomeName(typed);
    for (const Biome& biome : biomes)
        if (!name.empty() && isBiomeNamed(biome, name))
            return biome;
    const auto names = biomes | std::views::transform([](const Biome& biome) { return shortName(biome.id); });
    throwError(ErrorCode::NotFound, "there is no biome {:?}; did you mean {}? This world can have {}", typed,
               nearestSpelling(shortName(name), names), joined(names));
}

void BiomeCells::resolve(std::span<const Biome> biomes)
{
    if (empty())
        return;
    if (const std::size_t highest = std::ranges::max(numbers.values); highest > biomes.size())
        throwError(ErrorCode::PluginFailed, "it used biome number {}, and declared only {}", highest - 1,
                   biomes.size());
    tints.assign_range(biomes | std::views::transform(&Biome::tint));
}

std::vector<Block> writeSurfaces(const Tile& tile, std::span<TerraneColumn> columns)
{
    std::vector<Block> canopies{Block()};
    TerraneBlock canopy = 0;
    for (const auto& [surface, column] : std::views::zip(tile.surfaces, columns)) {
        if (canopies[canopy] != surface.canopy) {
            canopy = static_cast<TerraneBlock>(std::ranges::find(canopies, surface.canopy) - canopies.begin());
            if (canopy == canopies.size())
                canopies.push_back(surface.canopy);
        }
        column = {surface.ground.value_or(TERRANE_NO_LEVEL),
                  surface.water.value_or(TERRANE_NO_LEVEL),
                  surface.biome,
                  surface.tint,
                  canopy,
                  surface.canopyHeight,
                  surface.canopyCover};
    }
    return canopies;
}

void readSurfaces(std::span<const TerraneColumn> columns, std::span<const Block> blocks, HeightRange height,
                  std::span<const Biome> biomes, Tile& tile)
{
    tile.surfaces.resize(columns.size());
    for (const auto& [column, surface] : std::views::zip(columns, tile.surfaces)) {
        if (column.biome >= biomes.size())
            throwError(ErrorCode::PluginFailed, "it used biome number {}, and declared only {}", column.biome,
                       biomes.size());
        if (column.canopy_block >= blocks.size())
            throwError(ErrorCode::PluginFailed, "it used block number {} for a canopy, and has not been given it",
                       column.canopy_block);
        if (column.ground >= height.min)
            surface.ground = std::min(column.ground, height.max);
        if (column.water >= height.min)
            surface.water = std::min(column.water, height.max);
        surface.biome = column.biome;
        surface.tint = column.tint == 0 ? biomes[column.biome].tint : column.tint & 0xffffff;
        surface.canopy = blocks[column.canopy_block];
        surface.canopyHeight = column.canopy_height;
        surface.canopyCover = std::min<std::uint16_t>(column.canopy_cover, 100);
    }
}

} // namespace terrane
