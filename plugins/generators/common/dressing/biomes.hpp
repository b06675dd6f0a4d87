#pragma once

#include "common/tree_shapes.hpp"
#include "site.hpp"

#include <array>

namespace common {

enum class Biome : std::uint8_t {
    Plains,
    Forest,
    BirchForest,
    CherryGrove,
    Swamp,
    Jungle,
    Savanna,
    Desert,
    Badlands,
    Taiga,
    SnowyTaiga,
    SnowyPlains,
    Meadow,
    StonyPeaks,
    SnowySlopes,
    Beach,
    StonyShore,
    River,
    Ocean,
    DeepOcean,
    FrozenOcean,
};

struct BiomeTraits {
    const char* id;
    const char* top;
    const char* soil;
    /// `trees` is the chance of a tree at each candidate position.
    float trees = 0;
    Tree common = Tree::None, rare = Tree::None;
    /// These chances apply to each column.
    float grass = 0, flowers = 0;
    const char* grassKind = "short_grass";
};

/// The order is that of `Biome`.
inline constexpr std::array<BiomeTraits, 21> biomeTraits{{
    {"minecraft:plains", "grass_block", "dirt", 0.025f, Tree::Oak, Tree::GreatOak, 0.10f, 0.03f},
    {"minecraft:forest", "grass_block", "dirt", 0.75f, Tree::Oak, Tree::GreatOak, 0.06f, 0.01f},
    {"minecraft:birch_forest", "grass_block", "dirt", 0.6f, Tree::Birch, Tree::Oak, 0.07f, 0.02f},
    {"minecraft:cherry_grove", "grass_block", "dirt", 0.3f, Tree::Cherry, Tree::Birch, 0.08f, 0.05f},
    {"minecraft:swamp", "grass_block", "mud", 0.28f, Tree::Willow, Tree::Oak, 0.12f, 0, "fern"},
    {"minecraft:jungle", "grass_block", "dirt", 0.9f, Tree::Jungle, Tree::Oak, 0.12f, 0.004f, "fern"},
    {"minecraft:savanna", "grass_block", "dirt", 0.07f, Tree::Acacia, Tree::Acacia, 0.16f},
    {"minecraft:desert", "sand", "sandstone", 0.04f, Tree::Cactus, Tree::Cactus, 0.004f, 0, "dead_bush"},
    {"minecraft:badlands", "red_sand", "terracotta", 0.02f, Tree::Cactus, Tree::Cactus, 0.008f, 0, "dead_bush"},
    {"minecraft:taiga", "grass_block", "dirt", 0.62f, Tree::Spruce, Tree::Spruce, 0.07f, 0, "fern"},
    {"minecraft:snowy_taiga", "snow_block", "dirt", 0.42f, Tree::Spruce, Tree::Spruce},
    {"minecraft:snowy_plains", "snow_block", "dirt", 0.012f, Tree::Spruce, Tree::Spruce},
    {"minecraft:meadow", "grass_block", "dirt", 0.02f, Tree::Spruce, Tree::Spruce, 0.08f, 0.07f},
    {"minecraft:stony_peaks", "stone", "stone"},
    {"minecraft:snowy_slopes", "snow_block", "snow_block"},
    {"minecraft:beach", "sand", "sand"},
    {"minecraft:stony_shore", "gravel", "stone"},
    {"minecraft:river", "sand", "clay"},
    {"minecraft:ocean", "sand", "sand"},
    {"minecraft:deep_ocean", "gravel", "gravel"},
    {"minecraft:frozen_ocean", "gravel", "gravel"},
}};

constexpr const BiomeTraits& traitsOf(Biome biome)
{
    return biomeTraits[static_cast<std::size_t>(biome)];
}

/// `dither`, from -0.5 to 0.5, shifts the borders, so that neighbouring biomes mingle instead of meeting at a line.
Biome biomeAt(const Site& site, float dither);
/// Returns whether the site is too steep to hold soil or snow.
bool isBareRock(const Site& site, Biome biome);
bool isFreezing(const Site& site);
bool canHoldTrees(const Site& site, Biome biome);
/// Ignores the `trees` setting and painted trees.
float treeChance(const Site& site, Biome biome);
/// Returns the colour of grass and leaves, which follows the climate smoothly.
std::uint32_t tintAt(const Site& site);

} // namespace common
