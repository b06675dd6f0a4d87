#include "formats/block_roles.hpp"

#include "base/text.hpp"

#include <algorithm>
#include <array>

namespace terrane {

BlockRole roleOf(std::string_view id)
{
    // A word matches a whole name, or the end of one if it starts with an underscore. The first matching row wins.
    constexpr auto rows = std::to_array<std::pair<BlockRole, std::string_view>>({
        {BlockRole::Air, "air cave_air void_air"},
        {BlockRole::Bedrock, "bedrock"},
        {BlockRole::Built, "_glazed_terracotta _stairs _slab _wall"},
        {BlockRole::Ore, "_ore ancient_debris raw_iron_block raw_copper_block"},
        {BlockRole::Earth,
         "stone granite diorite andesite deepslate tuff calcite grass_block _grass_block dirt _dirt podzol mycelium "
         "dirt_path grass_path mud muddy_mangrove_roots clay sand red_sand white_sand black_sand soul_sand soul_soil "
         "gravel sandstone "
         "red_sandstone terracotta _terracotta snow_block powder_snow packed_ice blue_ice moss_block "
         "pale_moss_block dripstone_block infested_stone infested_deepslate netherrack _nylium basalt smooth_basalt "
         "blackstone magma_block end_stone sculk _coral_block sulfur cinnabar limestone marble slate shale chalk"},
        {BlockRole::Fluid,
         "water lava ice frosted_ice bubble_column kelp kelp_plant seagrass tall_seagrass sea_pickle _coral _coral_fan "
         "_coral_wall_fan lily_pad frogspawn"},
        {BlockRole::Log, "_log _wood _hyphae mushroom_stem crimson_stem warped_stem mangrove_roots creaking_heart"},
        {BlockRole::Crown,
         "_leaves vine cocoa bee_nest _mushroom_block _wart_block shroomlight mangrove_propagule pale_hanging_moss "
         "shelf_mushroom weeping_vines weeping_vines_plant chorus_plant chorus_flower"},
        {BlockRole::Growth,
         "snow grass _grass fern large_fern bush _bush red_shrub dandelion poppy blue_orchid allium azure_bluet _tulip "
         "oxeye_daisy cornflower lily_of_the_valley sunflower lilac peony pink_petals wildflowers leaf_litter _flower "
         "_eyeblossom _mushroom _fungus _roots _sapling azalea flowering_azalea cactus sugar_cane bamboo pumpkin melon "
         "moss_carpet pale_moss_carpet glow_lichen sculk_vein pointed_dripstone sulfur_spike _dripleaf "
         "big_dripleaf_stem "
         "cave_vines cave_vines_plant spore_blossom twisting_vines twisting_vines_plant nether_sprouts fire soul_fire"},
    });
    const std::string_view name = id.substr(id.find(':') + 1);
    const auto matches = [name](std::string_view word) {
        return word.starts_with('_') ? name.ends_with(word) : name == word;
    };
    for (const auto& [role, words] : rows)
        if (!name.starts_with("potted_") && !name.starts_with("stripped_") &&
            std::ranges::any_of(split(words, ' '), matches))
            return role;
    return BlockRole::Built;
}

} // namespace terrane
