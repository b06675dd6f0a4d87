#include "ground.hpp"

#include <algorithm>

namespace common {

using terrane::sdk::Tile;

Ground::Ground(const terrane::sdk::Setup& setup, int seaLevel)
    : seaLevel_(seaLevel),
      minY_(setup.minY()),
      stone_(setup.block("stone")),
      andesite_(setup.block("andesite")),
      deepslate_(setup.block("deepslate")),
      bedrock_(setup.block("bedrock")),
      water_(setup.block("water")),
      ice_(setup.block("ice")),
      sand_(setup.block("sand")),
      sandstone_(setup.block("sandstone")),
      gravel_(setup.block("gravel")),
      mud_(setup.block("mud")),
      podzol_(setup.block("podzol")),

      flowers_{setup.block("poppy"), setup.block("dandelion"), setup.block("oxeye_daisy"), setup.block("cornflower"),
               setup.block("allium")}
{
    for (std::size_t biome = 0; biome < covers_.size(); ++biome)
        covers_[biome] = {setup.block(biomeTraits[biome].top), setup.block(biomeTraits[biome].soil),
                          setup.block(biomeTraits[biome].grassKind)};
    constexpr std::array bands{"terracotta", "terracotta",     "orange_terracotta", "red_sandstone",
                               "terracotta", "red_terracotta", "white_terracotta",  "orange_terracotta"};
    terrane::sdk::Random random(setup.seed("strata"), 0, 0);
    for (Block& band : strata_)
        band = setup.block(bands[random.between(0, bands.size() - 1)]);
}

void Ground::fill(Tile& tile, std::span<const Plot> plots) const
{
    // Fill the heights that all columns share as whole layers.
    const int shared = std::ranges::min(plots, {}, &Plot::ground).ground;
    tile.fillLayers(minY_, shared, stone_);
    tile.fillLayers(minY_, std::min(seaLevel_ - deepslateDepth, shared), deepslate_);
    for (int at = 0; at < Tile::area; ++at) {
        const int i = at % Tile::side;
        const int j = at / Tile::side;
        tile.fill(i, j, shared + 1, plots[at].ground, stone_);
        fillColumn(tile, i, j, plots[at]);
    }
    tile.fillLayers(minY_, minY_, bedrock_);
}

void Ground::fillColumn(Tile& tile, int i, int j, const Plot& plot) const
{
    const auto& [site, biome, ground, randomBits] = plot;
    const bool bare = isBareRock(site, biome);
    if (biome == Biome::Badlands)
        fillStrata(tile, i, j, plot);
    else if (biome == Biome::Desert)
        tile.fill(i, j, ground - 6, ground, sandstone_);
    else if (!bare)
        tile.fill(i, j, ground - (site.steepness > 0.6f ? 1 : 3), ground,
                  covers_[static_cast<std::size_t>(biome)].soil);
    else if (site.detail + site.woods > 0.1f)
        tile.fill(i, j, ground - 3, ground, andesite_);
    if (!bare)
        tile.set(i, j, ground, topOf(plot));

    if (ground < seaLevel_) {
        tile.fill(i, j, ground + 1, seaLevel_, water_);
        if (isFreezing(site) && site.height > -14 + 30 * site.woods)
            tile.set(i, j, seaLevel_, ice_);
    }
}

void Ground::fillStrata(Tile& tile, int i, int j, const Plot& plot) const
{
    for (int y = std::max(seaLevel_, plot.ground - 48) & ~1; y <= plot.ground; y += 2)
        tile.fill(i, j, y, std::min(y + 1, plot.ground), strata_[(y >> 1) & (strata_.size() - 1)]);
}

Ground::Block Ground::topOf(const Plot& plot) const
{
    const Site& site = plot.site;
    const Block natural = covers_[static_cast<std::size_t>(plot.biome)].top;
    if (site.painted.biome != TERRANE_NO_BIOME && site.height < 0)
        return sand_;
    switch (plot.biome) {
    case Biome::Swamp: return site.height < 0 ? mud_ : natural;
    case Biome::River: return site.detail > 0.1f ? gravel_ : natural;
    case Biome::Badlands:
        return site.woods + 0.15f * site.detail > -0.04f ? covers_[static_cast<std::size_t>(plot.biome)].soil : natural;
    case Biome::StonyPeaks: return site.detail > 0.12f ? gravel_ : natural;
    case Biome::Taiga: return site.detail + 0.4f * site.woods > 0.42f ? podzol_ : natural;
    default: return site.bank < 1.5f + 9 * site.woods && site.height < 2 && site.warmth > -0.3f ? sand_ : natural;
    }
}

void Ground::addPlants(Tile& tile, std::span<const Plot> plots) const
{
    for (int at = 0; at < Tile::area; ++at) {
        const Plot& plot = plots[at];
        const BiomeTraits& traits = traitsOf(plot.biome);
        const float roll = static_cast<float>(plot.randomBits & 0xffff) * 0x1p-16f;
        const float flowers = 3 * traits.flowers * ramp(0.05f, 0.3f, plot.site.detail); // in drifts
        if (roll >= flowers + traits.grass)
            continue;
        const Cover& cover = covers_[static_cast<std::size_t>(plot.biome)];
        if (plot.site.height < 0 || isBareRock(plot.site, plot.biome) || topOf(plot) != cover.top)
            continue;
        const auto kind = static_cast<std::size_t>(24 * (plot.site.woods + 1)) + (plot.randomBits >> 16 & 1);
        tile.replace(at % Tile::side, at / Tile::side, plot.ground + 1, plot.ground + 1, terrane::sdk::air,
                     roll < flowers ? flowers_[kind % flowers_.size()] : cover.grass);
    }
}

} // namespace common
