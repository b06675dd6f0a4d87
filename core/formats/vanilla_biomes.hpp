#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace terrane {

struct VanillaBiome {
    /// Without "minecraft:".
    std::string_view name;
    /// Of its grass, as 0xRRGGBB.
    std::uint32_t tint;
    /// The numbers that it had before 1.18.
    std::string_view numbers{};
    /// The data version that brought it, if that is after 1.18.
    int since = 0;
    /// What takes its place in earlier releases.
    std::string_view standIn{};
};

/// Those of every release from 1.18 on. The first is plains.
std::span<const VanillaBiome> vanillaBiomes();

/// These give a place in that list: of the same biome, or else of the one whose name is most like it.
std::size_t nearestVanillaBiome(std::string_view id);
std::size_t vanillaBiomeNumbered(int number);
/// With its namespace. It lives as long as the process.
std::string_view vanillaBiomeId(std::size_t place);
/// Whether it belongs under the ground. A data pack's is known by its name.
bool isCaveBiome(std::string_view id);

} // namespace terrane
