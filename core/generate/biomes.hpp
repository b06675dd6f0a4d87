#pragma once

#include "landscape/tile.hpp"

namespace terrane {

/// A biome that can be painted whatever the generator. The host lays its top block if the generator did not.
struct CommonBiome {
    std::string_view id, top;
    Colour tint;
};

std::span<const CommonBiome> commonBiomes();

/// Appends the Minecraft biomes that the list lacks, starting with the common ones.
std::vector<Biome> withCommonBiomes(std::vector<Biome> biomes);

std::optional<std::uint32_t> numberOfBiome(std::span<const Biome> biomes, std::string_view id);

/// Tells biomes apart on screen: one hue for each family of names, and a shade of it for each name.
Colour colourOfBiome(std::string_view id);
void tintByBiome(Tile& tile, std::span<const Biome> biomes);

/// Returns the top byte of a tint, which tells a resource pack the biome that an export would have there.
Colour markOfBiome(std::string_view id);
void markBiomesInTints(Tile& tile, std::span<const Biome> biomes);

} // namespace terrane
