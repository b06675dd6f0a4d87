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
};

/// Those of 1.21. The first is plains.
std::span<const VanillaBiome> vanillaBiomes();

/// These give a place in that list: of the same biome, or else of the one whose name is most like it.
std::size_t nearestVanillaBiome(std::string_view id);
std::size_t vanillaBiomeNumbered(int number);

} // namespace terrane
