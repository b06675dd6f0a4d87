#include "generate/biomes.hpp"

#include "formats/vanilla_biomes.hpp"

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
    // The first entry that occurs in a biome's id counts. Rivers, seas and caves leave the ground as it is.
    constexpr auto tops = std::to_array<std::pair<std::string_view, std::string_view>>({{"ocean", ""},
                                                                                        {"river", ""},
                                                                                        {"caves", ""},
                                                                                        {"deep_dark", ""},
                                                                                        {"void", ""},
                                                                                        {"badlands", "red_sand"},
                                                                                        {"beach", "sand"},
                                                                                        {"mushroom", "mycelium"},
                                                                                        {"ice", "snow_block"},
                                                                                        {"peaks", "snow_block"},
                                                                                        {"gravelly", "gravel"},
                                                                                        {"mangrove", "mud"},
                                                                                        {"grove", "snow_block"},
                                                                                        {"growth_pine", "podzol"},
                                                                                        {"growth_spruce", "podzol"},
                                                                                        {"nether", "netherrack"},
                                                                                        {"soul", "soul_sand"},
                                                                                        {"crimson", "crimson_nylium"},
                                                                                        {"warped", "warped_nylium"},
                                                                                        {"basalt", "basalt"},
                                                                                        {"end", "end_stone"},
                                                                                        {"", "grass_block"}});
    for (std::size_t place = 0; place < vanillaBiomes().size(); ++place)
        if (const std::string_view id = vanillaBiomeId(place); !numberOfBiome(biomes, id))
            biomes.push_back(
                {std::string(id), vanillaBiomes()[place].tint,
                 std::ranges::find_if(tops, [&](const auto& entry) { return id.contains(entry.first); })->second});
    return biomes;
}

std::optional<std::uint32_t> numberOfBiome(std::span<const Biome> biomes, std::string_view id)
{
    const auto found = std::ranges::find(biomes, id, &Biome::id);
    if (found == biomes.end() || id.empty())
        return std::nullopt;
    return static_cast<std::uint32_t>(found - biomes.begin());
}

Colour colourOfBiome(std::string_view id)
{
    static constexpr auto families = std::to_array<std::pair<std::string_view, Colour>>({
        {"river", 0x50c8e0},  {"ocean", 0x3058c8},    {"snowy_taiga", 0x88c0c0}, {"snow", 0xe0e8f8},
        {"frozen", 0xc0d8f8}, {"peak", 0x989098},     {"shore", 0x807868},       {"beach", 0xf0e0a0},
        {"desert", 0xf0b040}, {"badlands", 0xd06030}, {"savanna", 0xc0b048},     {"jungle", 0x10b040},
        {"swamp", 0x606838},  {"cherry", 0xf098c0},   {"birch", 0x80c890},       {"taiga", 0x206860},
        {"forest", 0x287828}, {"meadow", 0x9888d8},   {"plains", 0x98d058},
    });
    const auto hashed = static_cast<Colour>(std::hash<std::string_view>()(id));
    const auto* const family =
        std::ranges::find_if(families, [&](const auto& entry) { return id.contains(entry.first); });
    return family == families.end() ? (hashed & 0xbfbfbf) + 0x303030 : family->second ^ (hashed & 0x0f0f0f);
}

void tintByBiome(Tile& tile, std::span<const Biome> biomes)
{
    for (Surface& surface : tile.surfaces)
        surface.tint = colourOfBiome(biomes[surface.biome].id);
    for (std::size_t biome = 0; biome < tile.biomeCells.tints.size(); ++biome)
        tile.biomeCells.tints[biome] = colourOfBiome(biomes[biome].id);
}

Colour markOfBiome(std::string_view id)
{
    return static_cast<Colour>(nearestVanillaBiome(id)) << 24;
}

void markBiomesInTints(Tile& tile, std::span<const Biome> biomes)
{
    std::vector<std::optional<Colour>> marks(biomes.size());
    const auto mark = [&](Colour& tint, std::size_t biome) {
        std::optional<Colour>& known = marks[biome];
        tint = (tint & 0xffffff) | (known ? *known : known.emplace(markOfBiome(biomes[biome].id)));
    };
    for (Surface& surface : tile.surfaces)
        mark(surface.tint, surface.biome);
    for (std::size_t biome = 0; biome < tile.biomeCells.tints.size(); ++biome)
        mark(tile.biomeCells.tints[biome], biome);
}

} // namespace terrane
