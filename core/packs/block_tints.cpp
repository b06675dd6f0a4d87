#include "packs/block_tints.hpp"

#include "base/text.hpp"
#include "formats/vanilla_biomes.hpp"
#include "voxel/block_shape.hpp"

namespace terrane {
namespace {

struct BiomeClimate {
    /// Spaces separate the names.
    std::string_view names;
    double temperature, downfall;
    /// Unless 0, these replace the colour maps' grass, foliage and dry foliage.
    std::array<Colour, 3> fixed{};
};

/// The figures are from PrismarineJS's minecraft-data, which is under the MIT licence. A biome that is not listed has
/// 0.5 of each.
constexpr auto biomeClimates = std::to_array<BiomeClimate>({
    {"plains sunflower_plains beach deep_dark dripstone_caves", 0.8, 0.4},
    {"forest flower_forest dappled_forest", 0.7, 0.8},
    {"dark_forest", 0.7, 0.8, {0, 0, 0x7b5334}},
    {"pale_garden", 0.7, 0.8, {0x778272, 0x878d76, 0xa0a69c}},
    {"birch_forest old_growth_birch_forest", 0.6, 0.6},
    {"cherry_grove", 0.5, 0.8, {0xb6db61, 0xb6db61}},
    {"meadow", 0.5, 0.8},
    {"swamp", 0.8, 0.9, {0x6a7039, 0x6a7039, 0x7b5334}},
    {"mangrove_swamp", 0.8, 0.9, {0x6a7039, 0x8db127, 0x7b5334}},
    {"jungle bamboo_jungle", 0.95, 0.9},
    {"sparse_jungle", 0.95, 0.8},
    {"mushroom_fields", 0.9, 1},
    {"desert savanna savanna_plateau windswept_savanna nether_wastes soul_sand_valley crimson_forest warped_forest "
     "basalt_deltas",
     2, 0},
    {"badlands eroded_badlands wooded_badlands", 2, 0, {0x90814d, 0x9e814d}},
    {"taiga old_growth_spruce_taiga", 0.25, 0.8},
    {"old_growth_pine_taiga", 0.3, 0.8},
    {"snowy_plains snowy_taiga ice_spikes grove snowy_slopes frozen_peaks jagged_peaks frozen_river frozen_ocean", 0,
     0},
    {"snowy_beach", 0.05, 0.3},
    {"stony_peaks", 1, 0.3},
    {"stony_shore windswept_hills windswept_forest windswept_gravelly_hills", 0.2, 0.3},
});

BiomeClimate climateOf(std::string_view biome)
{
    const auto* const found = std::ranges::find_if(biomeClimates, [&](const BiomeClimate& climate) {
        return std::ranges::contains(split(climate.names, ' '), biome);
    });
    return found == biomeClimates.end() ? BiomeClimate{biome, 0.5, 0.5} : *found;
}

Colour colourIn(const ColourPicture& map, const BiomeClimate& climate)
{
    const double warmth = std::clamp(climate.temperature, 0.0, 1.0);
    const auto x = static_cast<int>((1 - warmth) * (map.width - 1));
    const auto y = static_cast<int>((1 - warmth * climate.downfall) * (map.height - 1));
    return map.pixels[y * map.width + x] & 0xffffff;
}

Colour colourOfWire(float power)
{
    const glm::vec3 light(power > 0 ? 0.4f + 0.6f * power : 0.3f, 0.7f * power * power - 0.5f, 0);
    const glm::uvec3 bytes(255.0f * glm::clamp(light, 0.0f, 1.0f));
    return bytes.r << 16 | bytes.g << 8;
}

} // namespace

BiomeTints biomeTintsOf(const PackTextures& textures)
{
    constexpr std::array<std::pair<const char*, Colour>, 3> maps{
        {{"colormap/grass", 0x7cbd6b}, {"colormap/foliage", 0x48b518}, {"colormap/dry_foliage", 0xa37546}}};
    BiomeTints tints{};
    for (std::size_t kind = 0; kind < maps.size(); ++kind) {
        const ColourPicture map = attempt([&] {
                                      return textures.pictureOf(maps[kind].first);
                                  }).value_or(ColourPicture{1, 1, {maps[kind].second}});
        for (const auto& [index, biome] : vanillaBiomes() | std::views::enumerate) {
            const BiomeClimate climate = climateOf(biome.name);
            Colour& tint = tints[kind + 1][index];
            tint = climate.fixed[kind] != 0 ? climate.fixed[kind] : colourIn(map, climate);
            if (kind == 0 && biome.name == "dark_forest")
                tint = ((tint & 0xfefefe) + 0x28340a) / 2;
        }
    }
    return tints;
}

BlockModel::Paint paintOf(std::string_view name, const Block::Properties& properties)
{
    const std::string_view plain = name.substr(name.find(':') + 1);
    const auto numberOf = [&](std::string_view key, unsigned fallback) {
        return parseNumber<unsigned>(propertyOf(properties, key)).value_or(fallback);
    };
    if (plain.ends_with("leaves") || plain == "vine") {
        if (plain == "spruce_leaves" || plain == "birch_leaves")
            return {plain == "spruce_leaves" ? 0x619961U : 0x80a755U};
        // These have colours of their own, although their model asks for a tint.
        const bool isPainted = plain.contains("cherry") || plain.contains("azalea") || plain.contains("pale_oak") ||
                               plain.contains("poplar");
        return isPainted ? BlockModel::Paint() : BlockModel::Paint{.tint = TintKind::Foliage};
    }
    if (endsWithAny(plain, {"grass", "grass_block", "fern", "sugar_cane", "pink_petals", "wildflowers"}) ||
        plain == "bush")
        return plain.contains("seagrass") ? BlockModel::Paint() : BlockModel::Paint{.tint = TintKind::Grass};
    if (plain == "leaf_litter")
        return {.tint = TintKind::DryFoliage};
    if (plain == "lily_pad")
        return {0x208030};
    if (plain == "water_cauldron" || plain == "cauldron")
        return {0x3f76e4};
    if (plain == "redstone_wire")
        return {colourOfWire(static_cast<float>(numberOf("power", 0)) / 15)};
    if (endsWithAny(plain, {"melon_stem", "pumpkin_stem"})) {
        const unsigned age = std::min(numberOf("age", 7), 7U);
        return {32 * age << 16 | (255 - 8 * age) << 8 | 4 * age};
    }
    return {};
}

} // namespace terrane
