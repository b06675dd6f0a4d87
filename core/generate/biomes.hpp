#pragma once

#include "generate/tile.hpp"

namespace terrane {

/// A biome that can be painted whatever the generator. The host dresses a column that the generator did not.
struct CommonBiome {
    std::string_view id, top;
    Colour tint;
};

std::span<const CommonBiome> commonBiomes();

/// Those, and after them the ones of Minecraft's that they lack, the common ones first.
std::vector<Biome> withCommonBiomes(std::vector<Biome> biomes);

std::optional<std::uint32_t> numberOfBiome(std::span<const Biome> biomes, std::string_view id);

/// Tells biomes apart on screen: one hue for each family of names, and a shade of it for each name.
Colour colourOfBiome(std::string_view id);
void tintByBiome(Tile& tile, std::span<const Biome> biomes);

} // namespace terrane
