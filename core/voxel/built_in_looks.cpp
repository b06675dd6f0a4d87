#include "voxel/built_in_looks.hpp"

#include <initializer_list>

namespace terrane {
namespace {

using Table = std::vector<std::pair<std::string, BlockLook>>;
using Colours = std::initializer_list<std::pair<std::string_view, Colour>>;

/// Adds blocks that differ only in name and colour.
void addFamily(Table& table, std::string_view suffix, BlockLook look, Colours colours)
{
    for (const auto& [name, colour] : colours) {
        look.colour = colour;
        table.emplace_back(std::format("{}{}", name, suffix), look);
    }
}

void addGround(Table& table)
{
    addFamily(table, "", {.pattern = TERRANE_PATTERN_ROCK},
              {{"stone", 0x868583},
               {"andesite", 0x7b7e7e},
               {"granite", 0x9d7161},
               {"diorite", 0xbebcb8},
               {"deepslate", 0x4e4e54},
               {"tuff", 0x6e7068},
               {"calcite", 0xdedfd9},
               {"sandstone", 0xd6c693},
               {"red_sandstone", 0xb8662c},
               {"obsidian", 0x1d162b}});
    addFamily(table, "", {.pattern = TERRANE_PATTERN_TURF, .tinted = true}, {{"grass_block", 0xffffff}});
    addFamily(table, "", {.pattern = TERRANE_PATTERN_TURF}, {{"podzol", 0x6b5230}, {"dirt_path", 0xa08650}});
    addFamily(table, "", {.pattern = TERRANE_PATTERN_COARSE},
              {{"dirt", 0x83603f},
               {"coarse_dirt", 0x7c6044},
               {"mud", 0x4a423c},
               {"gravel", 0x8b8580},
               {"moss_block", 0x5b7a33},
               {"bedrock", 0x3c3c3e}});
    addFamily(table, "", {.pattern = TERRANE_PATTERN_FINE},
              {{"sand", 0xe0d1a0},
               {"red_sand", 0xc47638},
               {"clay", 0x9fa5b0},
               {"terracotta", 0xa5633f},
               {"snow_block", 0xe2e9f2},
               {"ice", 0xa9cdf0},
               {"packed_ice", 0x93b8e8}});
    addFamily(table, "_ore", {.pattern = TERRANE_PATTERN_ORE},
              {{"coal", 0x26262a},
               {"copper", 0xc9774d},
               {"iron", 0xd4ab8c},
               {"gold", 0xf5d23c},
               {"redstone", 0xd1231b},
               {"lapis", 0x2850bd},
               {"diamond", 0x62e6e0},
               {"emerald", 0x2fcf66}});
    addFamily(table, "", {.form = Form::Water, .pattern = TERRANE_PATTERN_WATER}, {{"water", 0x2a72b4}});
}

void addMasonry(Table& table)
{
    addFamily(table, "", {.pattern = TERRANE_PATTERN_COBBLES},
              {{"cobblestone", 0x80807e}, {"mossy_cobblestone", 0x6d7c5e}});
    addFamily(
        table, "", {.pattern = TERRANE_PATTERN_BRICKS},
        {{"bricks", 0xa5573f}, {"stone_bricks", 0x8a8a88}, {"deepslate_bricks", 0x4b4b50}, {"mud_bricks", 0x8f6f52}});
    addFamily(
        table, "", {.pattern = TERRANE_PATTERN_FINE},
        {{"smooth_stone", 0xa2a2a2}, {"quartz_block", 0xece7df}, {"iron_block", 0xd9dadc}, {"gold_block", 0xf2cb3d}});
    addFamily(table, "", {.form = Form::Glass, .pattern = TERRANE_PATTERN_GLASS}, {{"glass", 0xd8eef5}});
    addFamily(table, "", {.pattern = TERRANE_PATTERN_COBBLES, .emission = 15},
              {{"glowstone", 0xffd98a}, {"sea_lantern", 0xcdf0e8}, {"lava", 0xff7a1a}});
}

void addVegetation(Table& table)
{
    addFamily(table, "_planks", {.pattern = TERRANE_PATTERN_PLANKS},
              {{"oak", 0xb08b54},
               {"spruce", 0x775734},
               {"birch", 0xd0bd83},
               {"jungle", 0xa97a55},
               {"acacia", 0xb15f35},
               {"dark_oak", 0x4b321a},
               {"cherry", 0xe0b1aa}});
    addFamily(table, "_log", {.pattern = TERRANE_PATTERN_BARK, .vegetation = true},
              {{"oak", 0x6f5636},
               {"spruce", 0x4b3621},
               {"birch", 0xd9d7cd},
               {"jungle", 0x60502a},
               {"acacia", 0x6e665b},
               {"dark_oak", 0x403020},
               {"cherry", 0x452a33}});
    addFamily(table, "", {.pattern = TERRANE_PATTERN_BARK, .vegetation = true}, {{"cactus", 0x56873a}});

    BlockLook leaves{.form = Form::Cutout, .pattern = TERRANE_PATTERN_LEAVES, .vegetation = true};
    addFamily(table, "_leaves", leaves, {{"spruce", 0x3e6440}, {"birch", 0x789c44}, {"cherry", 0xf0b0cc}});
    leaves.tinted = true;
    addFamily(table, "_leaves", leaves,
              {{"oak", 0xb4d0b0}, {"jungle", 0xa8d0a0}, {"acacia", 0xb0cca8}, {"dark_oak", 0x8cb098}});

    BlockLook plant{.form = Form::Plant, .pattern = TERRANE_PATTERN_FLOWER, .vegetation = true};
    addFamily(table, "", plant,
              {{"poppy", 0xd8342a},
               {"dandelion", 0xf8d838},
               {"cornflower", 0x5478e8},
               {"oxeye_daisy", 0xf4f4ec},
               {"allium", 0xb878e0}});
    plant.pattern = TERRANE_PATTERN_BLADES;
    addFamily(table, "", plant, {{"dead_bush", 0x8f6c3c}});
    plant.tinted = true;
    addFamily(table, "", plant, {{"short_grass", 0xffffff}, {"fern", 0xb8d8c0}});
}

void addDyed(Table& table)
{
    const Colours dyes{{"white", 0xe9ecec}, {"light_gray", 0x92928c}, {"gray", 0x43484c},    {"black", 0x1a1a1f},
                       {"brown", 0x704828}, {"red", 0xa52a24},        {"orange", 0xec7618},  {"yellow", 0xf5c42c},
                       {"lime", 0x72b81e},  {"green", 0x546e20},      {"cyan", 0x188890},    {"light_blue", 0x3eacd8},
                       {"blue", 0x363c9c},  {"purple", 0x7a2cac},     {"magenta", 0xbc48b2}, {"pink", 0xec8cac}};
    addFamily(table, "_concrete", {}, dyes);
    addFamily(table, "_wool", {.pattern = TERRANE_PATTERN_FINE}, dyes);
    addFamily(table, "_stained_glass", {.form = Form::Glass, .pattern = TERRANE_PATTERN_GLASS}, dyes);
    for (const auto& [name, dye] : dyes) {
        constexpr Colour halfClay = 0x4c2c1e;
        addFamily(table, "_terracotta", {.pattern = TERRANE_PATTERN_FINE}, {{name, (dye >> 1 & 0x7f7f7f) + halfClay}});
    }
}

void addRarerMaterials(Table& table)
{
    addFamily(table, "", {.pattern = TERRANE_PATTERN_ROCK},
              {{"blackstone", 0x2e292e},
               {"basalt", 0x505054},
               {"netherrack", 0x6e3030},
               {"end_stone", 0xdcdea2},
               {"dripstone_block", 0x886c5c},
               {"prismarine", 0x62a096},
               {"dark_prismarine", 0x345c4c},
               {"ancient_debris", 0x5e4038},
               {"amethyst_block", 0x8862c0},
               {"sculk", 0x0e2028},
               {"bone_block", 0xd8d4ba},
               {"cinnabar", 0x9a4a44},
               {"sulfur", 0xc8bc5c}});
    addFamily(table, "", {.pattern = TERRANE_PATTERN_COARSE},
              {{"soul_sand", 0x524034},
               {"soul_soil", 0x4c3a2e},
               {"packed_mud", 0x8e6c50},
               {"farmland", 0x5c3c1c},
               {"sponge", 0xc4c04c},
               {"hay_block", 0xb4961c},
               {"nether_wart_block", 0x740608},
               {"warped_wart_block", 0x187878},
               {"pale_moss_block", 0x6a7068},
               {"dried_kelp_block", 0x323a26},
               {"honeycomb_block", 0xe4941e},
               {"melon", 0x6e9420},
               {"pumpkin", 0xc47418},
               {"brown_mushroom_block", 0x967054},
               {"red_mushroom_block", 0xc62e2c},
               {"mushroom_stem", 0xccc4b8},
               {"resin_block", 0xd8641a}});
    addFamily(table, "", {.pattern = TERRANE_PATTERN_TURF},
              {{"mycelium", 0x706268}, {"crimson_nylium", 0x842020}, {"warped_nylium", 0x2c7264}});
    addFamily(table, "", {.pattern = TERRANE_PATTERN_BRICKS},
              {{"nether_bricks", 0x2e161a}, {"red_nether_bricks", 0x48080a}});
    addFamily(table, "", {.pattern = TERRANE_PATTERN_FINE},
              {{"purpur_block", 0xaa7eaa},
               {"coal_block", 0x121212},
               {"diamond_block", 0x68e8e0},
               {"emerald_block", 0x2cc85c},
               {"lapis_block", 0x20448c},
               {"redstone_block", 0xae1a08},
               {"netherite_block", 0x423c40},
               {"copper_block", 0xc06c50},
               {"exposed_copper", 0xa27e68},
               {"weathered_copper", 0x6c9a6e},
               {"oxidized_copper", 0x52a286},
               {"blue_ice", 0x76a8f8},
               {"tnt", 0xc83c28},
               {"target", 0xe0b0a0}});
    addFamily(table, "_planks", {.pattern = TERRANE_PATTERN_PLANKS},
              {{"mangrove", 0x763630},
               {"bamboo", 0xc2ae50},
               {"crimson", 0x663048},
               {"warped", 0x2c6a64},
               {"pale_oak", 0xe4dad8},
               {"poplar", 0xa89c8c}});
    addFamily(table, "", {.pattern = TERRANE_PATTERN_PLANKS},
              {{"bookshelf", 0x78603c},
               {"crafting_table", 0x80583a},
               {"barrel", 0x7c5a34},
               {"chest", 0xa2742c},
               {"ladder", 0x8c6c3c}});
    addFamily(table, "", {.pattern = TERRANE_PATTERN_BARK, .vegetation = true},
              {{"mangrove_log", 0x544228},
               {"pale_oak_log", 0x584e4a},
               {"poplar_log", 0x5c5040},
               {"crimson_stem", 0x5c1a20},
               {"warped_stem", 0x3a3a4e},
               {"bamboo_block", 0x80903a}});
    addFamily(table, "", {.form = Form::Cutout, .pattern = TERRANE_PATTERN_LEAVES, .vegetation = true},
              {{"azalea_leaves", 0x5a7430},
               {"pale_oak_leaves", 0x767c72},
               {"red_poplar_leaves", 0xb03c28},
               {"orange_poplar_leaves", 0xd47828},
               {"yellow_poplar_leaves", 0xdcb434},
               {"mangrove_leaves", 0x4c7c2c},
               {"mangrove_roots", 0x4c3c26}});
    addFamily(table, "", {.form = Form::Glass, .pattern = TERRANE_PATTERN_GLASS},
              {{"tinted_glass", 0x2c282e}, {"slime_block", 0x70c05c}, {"honey_block", 0xf8b434}});
    addFamily(table, "", {.pattern = TERRANE_PATTERN_FINE}, {{"iron_bars", 0x8c8e8c}, {"furnace", 0x707070}});
    addFamily(table, "", {.pattern = TERRANE_PATTERN_FINE, .emission = 15},
              {{"lantern", 0xffd98a},
               {"jack_o_lantern", 0xf0a030},
               {"shroomlight", 0xf4964a},
               {"ochre_froglight", 0xf8ecbc},
               {"verdant_froglight", 0xd8eed4},
               {"pearlescent_froglight", 0xf0e2ec}});
    addFamily(table, "", {.pattern = TERRANE_PATTERN_PLAIN, .emission = 14}, {{"torch", 0xffcc60}});
}

/// Adds the remaining blocks with colours of their own. Most get a shape from their names.
void addOtherBlocks(Table& table)
{
    addFamily(table, "", {.form = Form::Empty},
              {{"barrier", 0x000000},
               {"structure_void", 0x000000},
               {"moving_piston", 0x000000},
               {"piston_extension", 0x000000}});
    addFamily(table, "", {.form = Form::Empty, .emission = 15}, {{"light", 0x000000}});
    addFamily(table, "", {.form = Form::Water, .pattern = TERRANE_PATTERN_WATER}, {{"bubble_column", 0x2a72b4}});
    addFamily(table, "", {.pattern = TERRANE_PATTERN_FINE},
              {{"dispenser", 0x707070},
               {"dropper", 0x707070},
               {"observer", 0x5c5c5c},
               {"piston", 0x88785c},
               {"smoker", 0x5c5448},
               {"blast_furnace", 0x585858},
               {"crafter", 0x70646c},
               {"lodestone", 0x94969a},
               {"respawn_anchor", 0x2c1a44},
               {"command_block", 0xb4886c},
               {"structure_block", 0x5a4a5c},
               {"jigsaw", 0x504652},
               {"test", 0x9c9ca0},
               {"shulker_box", 0x8c608c},
               {"rail", 0x8c8884},
               {"lever", 0x70645c},
               {"tripwire", 0xa8a49c},
               {"tripwire_hook", 0x8c8478},
               {"repeater", 0xa49c9c},
               {"comparator", 0xa49c9c},
               {"redstone_wire", 0xa01408},
               {"daylight_detector", 0x84745e},
               {"hopper", 0x48484c},
               {"cauldron", 0x4a4a4c},
               {"anvil", 0x444444},
               {"chain", 0x3c4250},
               {"lightning_rod", 0xc06c50},
               {"grindstone", 0x8c8c8c},
               {"stonecutter", 0x7c7874},
               {"bell", 0xf0cc48},
               {"heavy_core", 0x52565e},
               {"brewing_stand", 0x7c6850},
               {"cake", 0xf4e4dc},
               {"pot", 0x96523a},
               {"flower_pot", 0x96523a},
               {"egg", 0xdcd8b8},
               {"dragon_egg", 0x100c14},
               {"sniffer_egg", 0x884434},
               {"skull", 0xc4c4c0},
               {"wither_skeleton", 0x303030},
               {"head", 0x84643c},
               {"zombie_head", 0x4c7438},
               {"creeper_head", 0x54a844},
               {"dragon_head", 0x181418},
               {"light_weighted", 0xf2cb3d},
               {"heavy_weighted", 0xd9dadc},
               {"redstone_lamp", 0x966038},
               {"ender_chest", 0x2c3e40},
               {"enchanting_table", 0x84404c},
               {"end_portal_frame", 0x5c7860},
               {"candle", 0xe4cc98},
               {"cocoa", 0x9c5c28},
               {"frogspawn", 0x6c5c54},
               {"dried_ghast", 0xa8a0a0},
               {"dripstone", 0x886c5c},
               {"chorus", 0x5e3a5e},
               {"snow", 0xe2e9f2},
               {"water_cauldron", 0x4a4a4c},
               {"resin", 0xd8641a},
               {"moss_carpet", 0x5b7a33},
               {"pale_moss", 0x6a7068},
               {"bamboo_stalk", 0x6c9424},
               {"sea_pickle", 0x5c6428},
               {"raw_iron", 0xa8886c},
               {"raw_copper", 0x9c6a50},
               {"straw", 0xc8ac4c},
               {"sign", 0xb08b54}});
    addFamily(table, "", {.pattern = TERRANE_PATTERN_PLANKS},
              {{"note_block", 0x5c3c28},
               {"jukebox", 0x5c3c28},
               {"table", 0x80583a},
               {"loom", 0x907454},
               {"lectern", 0xac8450},
               {"composter", 0x74481e},
               {"beehive", 0xb4905c},
               {"bee_nest", 0xc8a04c},
               {"scaffolding", 0xc2ae50},
               {"creaking_heart", 0x544440},
               {"planks", 0xb08b54},
               {"wooden", 0xb08b54},
               {"fence", 0xb08b54},
               {"trapdoor", 0xb08b54}});
    addFamily(table, "", {.pattern = TERRANE_PATTERN_ORE}, {{"quartz_ore", 0xe8e0d8}});
    addFamily(table, "", {.form = Form::Cutout, .pattern = TERRANE_PATTERN_LEAVES},
              {{"spawner", 0x2c3c4c}, {"vault", 0x38444c}});
    addFamily(table, "_coral_block", {.pattern = TERRANE_PATTERN_COARSE},
              {{"tube", 0x3458d0}, {"brain", 0xd05ca0}, {"bubble", 0xa41ca0}, {"fire", 0xa42430}, {"horn", 0xd8c844}});
    addFamily(table, "_coral", {.form = Form::Plant, .pattern = TERRANE_PATTERN_BLADES, .vegetation = true},
              {{"tube", 0x3458d0},
               {"brain", 0xd05ca0},
               {"bubble", 0xa41ca0},
               {"fire", 0xa42430},
               {"horn", 0xd8c844},
               {"dead", 0x847c78}});
    addFamily(table, "", {.form = Form::Plant, .pattern = TERRANE_PATTERN_FLOWER, .vegetation = true},
              {{"blue_orchid", 0x30a8e8},   {"azure_bluet", 0xdce4ec},
               {"red_tulip", 0xd8342a},     {"orange_tulip", 0xec7c24},
               {"white_tulip", 0xf0f0f0},   {"pink_tulip", 0xe8b0dc},
               {"wither_rose", 0x2c2c24},   {"lily_of_the_valley", 0xf4f4f4},
               {"sunflower", 0xf8cc28},     {"lilac", 0xc494cc},
               {"rose_bush", 0xc82824},     {"peony", 0xe4bcec},
               {"torchflower", 0xe88c24},   {"pitcher", 0x7c88cc},
               {"eyeblossom", 0xa09898},    {"brown_mushroom", 0x9c7458},
               {"red_mushroom", 0xd83830},  {"crimson_fungus", 0xa02c20},
               {"warped_fungus", 0x28947c}, {"pink_petals", 0xf4b0d8},
               {"wildflowers", 0xecd468},   {"cactus_flower", 0xe47c94},
               {"spore_blossom", 0xd468a4}, {"sweet_berry_bush", 0x943430},
               {"azalea", 0x68802e},        {"dripleaf", 0x6c9030},
               {"sapling", 0x4c7c2c},       {"propagule", 0x60ac50},
               {"flower", 0xd8342a}});
    addFamily(table, "", {.form = Form::Plant, .pattern = TERRANE_PATTERN_BLADES, .vegetation = true},
              {{"wheat", 0xb4a440},         {"carrots", 0x4c9428},        {"potatoes", 0x54982c},
               {"beetroots", 0x5c8430},     {"sugar_cane", 0x94c064},     {"kelp", 0x54802a},
               {"kelp_plant", 0x54802a},    {"seagrass", 0x38801c},       {"dry_grass", 0xbca06c},
               {"leaf_litter", 0x9c7444},   {"nether_wart", 0x741418},    {"sprouts", 0x189884},
               {"crimson_roots", 0x800c2c}, {"warped_roots", 0x188c7c},   {"hanging_roots", 0xa4745c},
               {"weeping_vines", 0x780c08}, {"twisting_vines", 0x188c7c}, {"cave_vines", 0x5c6e2a},
               {"hanging_moss", 0x6a7068},  {"cobweb", 0xe4e8e8},         {"pumpkin_stem", 0x84942c},
               {"melon_stem", 0x84942c},    {"firefly_bush", 0x5c542c},   {"red_shrub", 0xa0402c},
               {"shelf_mushroom", 0xb88c58}});
    addFamily(table, "", {.form = Form::Plant, .pattern = TERRANE_PATTERN_BLADES, .tinted = true, .vegetation = true},
              {{"grass", 0xffffff}, {"tallgrass", 0xffffff}, {"bush", 0xb8d8c0}});
    addFamily(table, "", {.form = Form::Plant, .pattern = TERRANE_PATTERN_BLADES, .emission = 4},
              {{"amethyst_cluster", 0xa480d0}, {"amethyst_bud", 0xa480d0}});
    addFamily(table, "", {.form = Form::Plant, .pattern = TERRANE_PATTERN_BLADES, .emission = 15},
              {{"fire", 0xf89828}, {"soul_fire", 0x48d0d8}});
    addFamily(table, "", {.form = Form::Cutout, .pattern = TERRANE_PATTERN_LEAVES, .tinted = true, .vegetation = true},
              {{"vine", 0xa8d0a0}, {"lily_pad", 0x8cb098}, {"leaves", 0xb4d0b0}});
    addFamily(table, "", {.pattern = TERRANE_PATTERN_BARK, .vegetation = true}, {{"log", 0x6f5636}});
    addFamily(table, "", {.pattern = TERRANE_PATTERN_LEAVES, .emission = 7}, {{"lichen", 0x708478}});
    addFamily(table, "", {.pattern = TERRANE_PATTERN_PLAIN, .emission = 7}, {{"redstone_torch", 0xf83018}});
    addFamily(table, "", {.pattern = TERRANE_PATTERN_COARSE, .emission = 3}, {{"magma", 0xa04420}});
    addFamily(table, "", {.pattern = TERRANE_PATTERN_FINE, .emission = 10},
              {{"soul_torch", 0x70e0e8},
               {"soul_lantern", 0x70e0e8},
               {"soul_campfire", 0x70e0e8},
               {"crying_obsidian", 0x340c64}});
    addFamily(table, "", {.pattern = TERRANE_PATTERN_FINE, .emission = 14},
              {{"end_rod", 0xf8f0e4},
               {"campfire", 0xf89828},
               {"beacon", 0x8ce4dc},
               {"conduit", 0xa4907c},
               {"end_portal", 0x0c1018},
               {"end_gateway", 0x0c1018},
               {"copper_torch", 0x84e070},
               {"copper_lantern", 0x84e070}});
    addFamily(table, "", {.form = Form::Glass, .pattern = TERRANE_PATTERN_GLASS, .emission = 11},
              {{"portal", 0x6810c8}});
}

Table offeredLooks()
{
    Table table;
    addGround(table);
    addMasonry(table);
    addVegetation(table);
    addDyed(table);
    addRarerMaterials(table);
    return table;
}

} // namespace

const Table& builtInLooks()
{
    static const Table looks = [] {
        Table table = offeredLooks();
        addOtherBlocks(table);
        return table;
    }();
    return looks;
}

std::size_t offeredLookCount()
{
    return offeredLooks().size();
}

} // namespace terrane
