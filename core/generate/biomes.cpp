#include "generate/biomes.hpp"

#include <algorithm>

namespace terrane {

std::span<const CommonBiome> commonBiomes()
{
    static constexpr auto biomes = std::to_array<CommonBiome>({
        {"minecraft:plains", "grass_block", 0x88ac52},
        {"minecraft:forest", "grass_block", 0x669c4a},
        {"minecraft:birch_forest", "grass_block", 0x6c9c52},
        {"minecraft:cherry_grove", "grass_block", 0x80a84e},
        {"minecraft:meadow", "grass_block", 0x789e5a},
        {"minecraft:swamp", "grass_block", 0x5c7838},
        {"minecraft:jungle", "grass_block", 0x589e3a},
        {"minecraft:savanna", "grass_block", 0xaaac4e},
        {"minecraft:taiga", "grass_block", 0x5e9258},
        {"minecraft:desert", "sand", 0xb6b050},
        {"minecraft:beach", "sand", 0x88ac52},
        {"minecraft:badlands", "red_sand", 0xb6b050},
        {"minecraft:snowy_taiga", "snow_block", 0x5e9258},
        {"minecraft:snowy_plains", "snow_block", 0x80a060},
        {"minecraft:snowy_slopes", "snow_block", 0x80a060},
        {"minecraft:stony_peaks", "stone", 0x80a060},
        {"minecraft:stony_shore", "gravel", 0x80a060},
    });
    return biomes;
}

std::vector<Biome> withCommonBiomes(std::vector<Biome> biomes)
{
    for (const CommonBiome& biome : commonBiomes())
        if (!numberOfBiome(biomes, biome.id))
            biomes.push_back({std::string(biome.id), biome.tint});
    return biomes;
}

std::optional<std::uint32_t> numberOfBiome(std::span<const Biome> biomes, std::string_view id)
{
    const auto found = std::ranges::find(biomes, id, &Biome::id);
    if (found == biomes.end() || id.empty())
        return std::nullopt;
    return static_cast<std::uint32_t>(found - biomes.begin());
}

} // namespace terrane
