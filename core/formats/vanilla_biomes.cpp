#include "formats/vanilla_biomes.hpp"

#include "base/text.hpp"

#include <array>
#include <format>

namespace terrane {

std::span<const VanillaBiome> vanillaBiomes()
{
    // Names and numbers are from PrismarineJS's minecraft-data, which is under the MIT licence.
    static constexpr auto biomes = std::to_array<VanillaBiome>({
        {"plains", 0x88ac52, "1"},
        {"sunflower_plains", 0x88ac52, "129"},
        {"forest", 0x669c4a, "4 18"},
        {"flower_forest", 0x6ca04a, "132"},
        {"birch_forest", 0x6c9c52, "27 28"},
        {"old_growth_birch_forest", 0x6c9c52, "155 156"},
        {"dark_forest", 0x4c7834, "29 157"},
        {"cherry_grove", 0x90b44e, "", 3463, "meadow"},
        {"meadow", 0x789e5a},
        {"swamp", 0x5c7838, "6 134"},
        {"mangrove_swamp", 0x5c7838, "", 3105, "swamp"},
        {"jungle", 0x589e3a, "21 22 149"},
        {"sparse_jungle", 0x62a040, "23 151"},
        {"bamboo_jungle", 0x589e3a, "168 169"},
        {"savanna", 0xaaac4e, "35"},
        {"savanna_plateau", 0xaaac4e, "36"},
        {"windswept_savanna", 0xaaac4e, "163 164"},
        {"desert", 0xb6b050, "2 17 130"},
        {"badlands", 0x988a50, "37 39 167"},
        {"eroded_badlands", 0x988a50, "165"},
        {"wooded_badlands", 0x988a50, "38 166"},
        {"taiga", 0x5e9258, "5 19 133"},
        {"old_growth_pine_taiga", 0x5e9258, "32 33"},
        {"old_growth_spruce_taiga", 0x5e9258, "160 161"},
        {"snowy_taiga", 0x68986c, "30 31 158"},
        {"snowy_plains", 0x78a070, "12 13"},
        {"ice_spikes", 0x78a070, "140"},
        {"grove", 0x78a070},
        {"snowy_slopes", 0x78a070},
        {"frozen_peaks", 0x78a070},
        {"jagged_peaks", 0x78a070},
        {"stony_peaks", 0x88a454},
        {"windswept_hills", 0x749c68, "3 20"},
        {"windswept_forest", 0x749c68, "34"},
        {"windswept_gravelly_hills", 0x749c68, "131 162"},
        {"mushroom_fields", 0x58a440, "14 15"},
        {"beach", 0x88ac52, "16"},
        {"snowy_beach", 0x78a070, "26"},
        {"stony_shore", 0x749c68, "25"},
        {"river", 0x7ca656, "7"},
        {"frozen_river", 0x78a070, "11"},
        {"ocean", 0x7ca656, "0"},
        {"deep_ocean", 0x7ca656, "24"},
        {"warm_ocean", 0x7ca656, "44 47"},
        {"lukewarm_ocean", 0x7ca656, "45"},
        {"deep_lukewarm_ocean", 0x7ca656, "48"},
        {"cold_ocean", 0x7ca656, "46"},
        {"deep_cold_ocean", 0x7ca656, "49"},
        {"frozen_ocean", 0x78a070, "10"},
        {"deep_frozen_ocean", 0x78a070, "50"},
        {"dripstone_caves", 0x88ac52, "174"},
        {"lush_caves", 0x7ca656, "175"},
        {"deep_dark", 0x88ac52, "", 3105, "dripstone_caves"},
        {"nether_wastes", 0xb6b050, "8"},
        {"soul_sand_valley", 0xb6b050, "170"},
        {"crimson_forest", 0xb6b050, "171"},
        {"warped_forest", 0xb6b050, "172"},
        {"basalt_deltas", 0xb6b050, "173"},
        {"the_end", 0x7ca656, "9"},
        {"small_end_islands", 0x7ca656, "40"},
        {"end_midlands", 0x7ca656, "41"},
        {"end_highlands", 0x7ca656, "42"},
        {"end_barrens", 0x7ca656, "43"},
        {"the_void", 0x7ca656, "127"},
        {"pale_garden", 0x778272, "", 4189, "dark_forest"},
        {"sulfur_caves", 0xa8a650, "", 4903, "dripstone_caves"},
        {"dappled_forest", 0xb89440, "", 5023, "forest"},
    });
    return biomes;
}

std::size_t nearestVanillaBiome(std::string_view id)
{
    constexpr auto synonyms =
        std::to_array<std::pair<std::string_view, std::string_view>>({{"mesa", "badlands"},
                                                                      {"canyon", "badlands"},
                                                                      {"dune", "desert"},
                                                                      {"sand", "desert"},
                                                                      {"sea", "ocean"},
                                                                      {"lagoon", "warm_ocean"},
                                                                      {"lake", "river"},
                                                                      {"marsh", "swamp"},
                                                                      {"wood", "forest"},
                                                                      {"garden", "dark_forest"},
                                                                      {"snow", "snowy_plains"},
                                                                      {"tundra", "snowy_plains"},
                                                                      {"peak", "stony_peaks"},
                                                                      {"mountain", "windswept_hills"},
                                                                      {"hill", "windswept_hills"}});
    const std::span<const VanillaBiome> biomes = vanillaBiomes();
    id.remove_prefix(id.find(':') + 1);
    if (const auto same = std::ranges::find(biomes, id, &VanillaBiome::name); same != biomes.end())
        return same - biomes.begin();
    std::string name = lowered(id);
    const auto isIn = [&](std::string_view part) { return name.contains(part); };
    if (std::ranges::none_of(biomes, isIn, &VanillaBiome::name))
        if (const auto* const synonym =
                std::ranges::find_if(synonyms, [&](const auto& entry) { return isIn(entry.first); });
            synonym != synonyms.end())
            name = synonym->second;
    return std::ranges::max_element(
               biomes, {}, [&](const VanillaBiome& biome) { return isIn(biome.name) ? biome.name.size() : 0; }) -
           biomes.begin();
}

std::size_t vanillaBiomeNumbered(int number)
{
    static const auto indices = [] {
        std::array<std::uint8_t, 256> table{};
        for (std::size_t index = 0; index < vanillaBiomes().size(); ++index)
            for (const std::string_view word : split(vanillaBiomes()[index].numbers, ' '))
                table[parseNumber<std::uint8_t>(word).value_or(255)] = static_cast<std::uint8_t>(index);
        return table;
    }();
    return number >= 0 && number < 255 ? indices[number] : 0;
}

std::string_view vanillaBiomeId(std::size_t index)
{
    static const std::vector ids(std::from_range,
                                 vanillaBiomes() | std::views::transform([](const VanillaBiome& biome) {
                                     return std::format("minecraft:{}", biome.name);
                                 }));
    return ids[index];
}

bool isCaveBiome(std::string_view id)
{
    return id.contains("cave") || id == "minecraft:deep_dark";
}

} // namespace terrane
