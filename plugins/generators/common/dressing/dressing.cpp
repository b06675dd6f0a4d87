#include "dressing.hpp"

#include <algorithm>
#include <cmath>

namespace common {

using namespace terrane::sdk;

Dressing::Dressing(const Setup& setup, int seaLevel)
    : ground_(setup, seaLevel),
      forest_(setup),
      caves_(setup, seaLevel),
      ores_(setup, seaLevel),
      columnSeed_(setup.seed("luck")),
      seaLevel_(seaLevel),
      minY_(setup.minY()),
      maxY_(setup.maxY()),
      hasCaves_(setup.toggle("caves"))
{
    for (const BiomeTraits& biome : biomeTraits)
        setup.biome(biome.id, 0);
}

int Dressing::groundAt(const Site& site) const
{
    return std::clamp(seaLevel_ + static_cast<int>(std::floor(site.height)), minY_, maxY_);
}

/// A column's top block is never removed, so tunnels open only in steep slopes.
int Dressing::caveCeilingOf(const Plot& plot) const
{
    const Site& site = plot.site;
    const bool nearWater = site.inland < 0.012f || site.bank < 12 || site.height < 3;
    return std::min(nearWater ? std::min(plot.ground, seaLevel_) - 12 : plot.ground - 1, site.highestCave);
}

void Dressing::fill(Tile& tile, std::span<const Woods::Candidate> candidates, std::span<const Site> sites) const
{
    const Tile::Zone surface = tile.zone("biomes, ground and plants");
    const std::vector<Plot> plots = describe(tile, sites);

    ground_.fill(tile, plots);
    if (tile.step() == 1 && !tile.surfaceOnly()) {
        const Tile::Zone ores = tile.zone("ores");
        Tile::Heights heights{};
        std::ranges::transform(plots, heights.begin(), &Plot::ground);
        ores_.scatter(tile, heights);
        std::ranges::transform(plots, heights.begin(), [this](const Plot& plot) { return caveCeilingOf(plot); });
        if (const Tile::Zone caves = tile.zone("caves"); hasCaves_)
            caves_.carve(tile, heights);
    }
    for (std::size_t at = 0; at < candidates.size(); ++at) {
        const Tile::Zone trees = tile.zone("trees");
        const Site& site = sites[Tile::area + at];
        forest_.grow(tile, candidates[at], site, groundAt(site));
    }
    if (tile.step() == 1)
        ground_.addPlants(tile, plots);
}

std::vector<Plot> Dressing::describe(Tile& tile, std::span<const Site> sites) const
{
    std::vector<Plot> plots;
    plots.reserve(Tile::area);
    for (int at = 0; at < Tile::area; ++at) {
        const int i = at % Tile::side;
        const int j = at / Tile::side;
        const Site& site = sites[at];
        const std::uint64_t randomBits = Random(columnSeed_, tile.x(i), tile.z(j)).bits();
        const float dither = static_cast<float>(randomBits >> 56) / 256 - 0.5f;
        const Plot& plot =
            plots.emplace_back(site, biomeAt(site, dither), groundAt(site), static_cast<std::uint32_t>(randomBits));

        Column& column = tile.column(i, j);
        column.ground = plot.ground;
        column.water = plot.ground < seaLevel_ ? seaLevel_ : TERRANE_NO_LEVEL;
        column.biome = static_cast<std::uint32_t>(plot.biome);
        column.tint = tintAt(site);
        forest_.describeCanopy(column, site, plot.biome);
    }
    return plots;
}

} // namespace common
