#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace terrane {

struct VanillaBiome {
    /// The name has no namespace.
    std::string_view name;
    /// This is the colour of the biome's grass, as 0xRRGGBB.
    std::uint32_t tint;
    /// Lists the numeric ids that the biome had before 1.18, separated by spaces.
    std::string_view numbers{};
    /// This is the data version that added the biome, if that is after 1.18.
    int since = 0;
    /// Names the biome to use instead in earlier releases.
    std::string_view standIn{};
};

/// Returns the biomes of every release from 1.18 on. The first is plains.
std::span<const VanillaBiome> vanillaBiomes();

/// Returns the index in `vanillaBiomes` of a biome, or else of the biome with the most similar name.
std::size_t nearestVanillaBiome(std::string_view id);
std::size_t vanillaBiomeNumbered(int number);
/// Returns an id with its namespace. The string lives as long as the process.
std::string_view vanillaBiomeId(std::size_t index);
/// Whether a biome belongs under the ground. A data pack's biome is judged by its name.
bool isCaveBiome(std::string_view id);

} // namespace terrane
