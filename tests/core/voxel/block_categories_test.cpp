#include "support/checks.hpp"
#include "voxel/block_categories.hpp"
#include "voxel/built_in_looks.hpp"

using namespace terrane;
using namespace terrane::testing;

BOOST_AUTO_TEST_SUITE(block_categories_suite)

BOOST_AUTO_TEST_CASE(a_block_is_filed_by_its_use_and_then_by_its_material)
{
    const std::vector<std::pair<std::string, std::vector<const char*>>> expected{
        {"Ground", {"grass_block", "sand", "deepslate_redstone_ore", "packed_ice", "water", "snow", "raw_iron_block"}},
        {"Stone", {"stone", "sandstone_stairs", "mud_bricks", "polished_deepslate", "quartz_pillar", "bricks"}},
        {"Wood",
         {"oak_log", "cherry_door", "warped_planks", "crimson_stem", "bamboo_fence", "biomesoplenty:fir_planks"}},
        {"Plants",
         {"oak_leaves", "short_grass", "poppy", "bamboo", "melon_stem", "brain_coral_block", "pale_moss_carpet",
          "mangrove_roots"}},
        {"Colours", {"light_blue_wool", "red_concrete_powder", "glass_pane", "terracotta"}},
        {"Metals", {"iron_bars", "gold_block", "waxed_cut_copper_slab"}},
        {"Lights", {"torch", "sea_lantern", "red_candle", "jack_o_lantern", "copper_bulb"}},
        {"Furniture", {"red_bed", "chest", "oak_sign", "potted_poppy", "crafting_table"}},
        {"Redstone", {"oak_button", "redstone_torch", "light_weighted_pressure_plate", "piston_head", "rail"}},
        {"Other", {"barrier", "light", "create:shaft"}}};
    for (const auto& [category, names] : expected)
        for (const char* name : names)
            BOOST_TEST(blockCategoryNames[std::to_underlying(categoryOf(block(name)))] == category, name);
}

BOOST_AUTO_TEST_CASE(furniture_is_shelved_by_kind_and_building_blocks_by_material)
{
    const auto kindOf = [](const char* name) { return kindWithinCategory(block(name)); };
    BOOST_TEST(kindOf("red_bed") == kindOf("light_blue_bed"));
    BOOST_TEST(kindOf("red_bed") != kindOf("red_banner"));
    BOOST_TEST(kindOf("potted_poppy") == kindOf("flower_pot"));
    BOOST_TEST(kindOf("oak_stairs") == kindOf("oak_slab"));
}

BOOST_AUTO_TEST_CASE(few_of_the_games_blocks_are_left_over)
{
    std::vector<std::string> others = builtInNames();
    const std::size_t all = others.size();
    std::erase_if(others, [](const std::string& name) { return categoryOf(block(name)) != BlockCategory::Other; });
    BOOST_TEST(others.size() < all / 25, joined(others));
}

BOOST_AUTO_TEST_SUITE_END()
