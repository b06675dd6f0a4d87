// Checks that each kind of feature keeps the rules of its own shape.

#include "support/feature_land.hpp"

using namespace terrane;
using namespace terrane::testing;

namespace {

namespace fj = featureJson;

constexpr glm::ivec3 oneUp{0, 1, 0};

/// Requires that there are some of a block, and that each keeps a rule.
void checkEach(FeatureLand& land, std::string_view block, const std::function<bool(glm::ivec3)>& rule, int x = 0)
{
    const std::vector<glm::ivec3> places = land.find(block, x);
    BOOST_TEST(!places.empty(), "there is no " << block);
    const auto broken = std::ranges::find_if_not(places, rule);
    BOOST_TEST((broken == places.end()), block << " is wrong at y = " << (broken == places.end() ? 0 : broken->y));
}

bool touchesBlock(FeatureLand& land, glm::ivec3 at, std::string_view name)
{
    return std::ranges::any_of(sixWays, [&](glm::ivec3 way) { return land.nameAt(at + way) == name; });
}

/// In the game, leaves stay if each has a neighbour that is nearer to a log, and none is 7 away.
void checkLeavesStay(FeatureLand& land)
{
    checkEach(land, "oak_leaves", [&](glm::ivec3 at) {
        const std::string_view own = land.at(at)["distance"];
        return own != "7" && std::ranges::any_of(sixWays, [&](glm::ivec3 way) {
                   const std::string_view other = land.at(at + way)["distance"];
                   return land.nameAt(at + way) == "oak_log" || (!other.empty() && other < own);
               });
    });
}

} // namespace

BOOST_AUTO_TEST_SUITE(datapack_features_kinds_suite)

BOOST_AUTO_TEST_CASE(no_trunk_or_crown_has_leaves_that_would_decay_even_across_tiles)
{
    constexpr auto forms = std::to_array<std::pair<std::string_view, std::string_view>>({
        {R"(straight_trunk_placer")", R"(blob_foliage_placer", "height": 3)"},
        {R"(straight_trunk_placer")", R"(spruce_foliage_placer", "trunk_height": 2)"},
        {R"(straight_trunk_placer")", R"(pine_foliage_placer", "height": 4)"},
        {R"(straight_trunk_placer")", R"(bush_foliage_placer", "height": 2)"},
        {R"(forking_trunk_placer")", R"(acacia_foliage_placer")"},
        {R"(giant_trunk_placer")", R"(mega_pine_foliage_placer", "crown_height": 5)"},
        {R"(mega_jungle_trunk_placer")", R"(jungle_foliage_placer", "height": 2)"},
        {R"(dark_oak_trunk_placer")", R"(dark_oak_foliage_placer")"},
        {R"(fancy_trunk_placer")", R"(fancy_foliage_placer", "height": 4)"},
        {R"(bending_trunk_placer", "bend_length": 2)",
         R"(random_spread_foliage_placer", "foliage_height": 2, "leaf_placement_attempts": 40)"},
        {R"(upwards_branching_trunk_placer", "extra_branch_steps": 3, "extra_branch_length": 1,
            "place_branch_per_log_probability": 0.5, "can_grow_through": [])",
         R"(blob_foliage_placer", "height": 1)"},
        {R"(cherry_trunk_placer", "branch_count": 3, "branch_horizontal_length": 3, "branch_end_offset_from_top": 0,
            "branch_start_offset_from_top": {"min_inclusive": -4, "max_inclusive": -2})",
         R"(cherry_foliage_placer", "height": 5, "wide_bottom_layer_hole_chance": 0.2, "corner_hole_chance": 0.2,
            "hanging_leaves_chance": 0.5, "hanging_leaves_extension_chance": 0.5)"},
        {R"(poplar_trunk_placer", "branch_amount": 2, "trunk_height_above_branches": 3)",
         R"(poplar_foliage_placer", "height": 6, "side_hole_chance": 0.2)"},
    });
    for (const auto& [trunk, crown] : forms) {
        BOOST_TEST_INFO_SCOPE(trunk << crown);
        FeatureLand land({fj::placed(fj::tree(trunk, crown), fj::onSoil(3))});
        checkLeavesStay(land);
    }
}

BOOST_AUTO_TEST_CASE(decorators_and_roots_hold_on_to_their_tree)
{
    const std::string decorators = std::format(R"(, "decorators": [{{"type": "cocoa", "probability": 1}},
        {{"type": "beehive", "probability": 1}}, {{"type": "alter_ground", "provider": {}}},
        {{"type": "place_on_ground", "block_state_provider": {}}}, {{"type": "leave_vine", "probability": 0.2}}])",
                                               fj::simple("podzol"), fj::simple("leaf_litter"));
    FeatureLand land({fj::placed(
        fj::tree(R"(straight_trunk_placer")", R"(blob_foliage_placer", "height": 3)", decorators), fj::onSoil(1))});
    const std::map<std::string_view, glm::ivec3> facings{
        {"north", {0, 0, -1}}, {"east", {1, 0, 0}}, {"south", {0, 0, 1}}, {"west", {-1, 0, 0}}};
    checkEach(land, "cocoa",
              [&](glm::ivec3 at) { return land.nameAt(at + facings.at(land.at(at)["facing"])) == "oak_log"; });
    checkEach(land, "bee_nest", [&](glm::ivec3 at) { return touchesBlock(land, at, "oak_log"); });
    checkEach(land, "podzol", [&](glm::ivec3 at) { return at.y <= land.groundAt(at.x, at.z); });
    checkEach(land, "leaf_litter", [&](glm::ivec3 at) { return at.y == land.groundAt(at.x, at.z) + 1; });
    checkEach(land, "vine",
              [&](glm::ivec3 at) { return touchesBlock(land, at, "oak_leaves") || land.nameAt(at + oneUp) == "vine"; });

    const std::string roots =
        std::format(R"(, "root_placer": {{"type": "mangrove_root_placer", "trunk_offset_y": 3, "root_provider": {0},
        "mangrove_root_placement": {{"can_grow_through": [], "muddy_roots_in": [], "muddy_roots_provider": {0},
        "max_root_width": 8, "max_root_length": 40, "random_skew_chance": 0.2}}}})",
                    fj::simple("mangrove_roots"));
    FeatureLand swamp({fj::placed(fj::tree(R"(straight_trunk_placer")", R"(blob_foliage_placer", "height": 3)", roots),
                                  fj::onTop(1))});
    checkEach(swamp, "mangrove_roots", [&](glm::ivec3 at) { return swamp.at(at)["waterlogged"] == "true"; }, -256);
}

BOOST_AUTO_TEST_CASE(huge_mushrooms_and_fallen_trees_are_cleared_like_trees)
{
    const std::string parts = std::format(R"("cap_provider": {}, "stem_provider": {})",
                                          fj::simple("red_mushroom_block"), fj::simple("mushroom_stem"));
    const std::string fallen =
        R"("log_length": 6, "stump_decorators": [], "log_decorators": [], "trunk_provider": )" + fj::simple("oak_log");
    FeatureLand land({fj::placed(fj::feature("huge_red_mushroom", parts), fj::onTop(1)),
                      fj::placed(fj::feature("fallen_tree", fallen), fj::onSoil(1))},
                     {.isFlat = true});
    checkEach(land, "mushroom_stem", [&](glm::ivec3 at) { return land.nameAt(at + oneUp).contains("mushroom"); });
    BOOST_TEST(std::ranges::any_of(land.find("oak_log"), [&](glm::ivec3 at) { return land.at(at)["axis"] != "y"; }));
    land.setGuide([](int, int) { return -1.0f; });
    BOOST_TEST((land.find("red_mushroom_block").empty() && land.find("oak_log").empty()));
}

BOOST_AUTO_TEST_CASE(sea_plants_and_corals_stay_under_water)
{
    const FileSet tags{{"tags/block/coral_blocks.json", R"({"values": ["tube_coral_block"]})"}};
    FeatureLand land({fj::placed(fj::feature("coral_tree"), fj::onTop(1)),
                      fj::placed(fj::feature("coral_claw"), fj::onTop(1)),
                      fj::placed(fj::feature("kelp"), fj::onTop(9)),
                      fj::placed(fj::feature("seagrass", R"("probability": 0.5)"), fj::onTop(20))},
                     {.files = tags});
    for (const std::string_view block : {"kelp", "seagrass", "tall_seagrass", "tube_coral_block"}) {
        checkEach(land, block, [](glm::ivec3 at) { return at.y < FeatureLand::seaLevel; }, -256);
        BOOST_TEST(land.find(block).empty());
    }
}

BOOST_AUTO_TEST_CASE(a_lake_holds_its_fluid)
{
    const std::string lake = std::format(R"("fluid": {}, "barrier": {})", fj::simple("lava"), fj::simple("basalt"));
    FeatureLand land({fj::placed(
        fj::feature("lake", lake),
        R"({"type": "rarity_filter", "chance": 2}, {"type": "height_range", "height": {"absolute": 40}})")});
    checkEach(land, "lava", [&](glm::ivec3 at) {
        return std::ranges::all_of(sixWays, [&](glm::ivec3 way) {
            return way == oneUp || land.nameAt(at + way) == "lava" || land.nameAt(at + way) == "basalt";
        });
    });
}

BOOST_AUTO_TEST_CASE(a_geode_has_its_shells_in_order)
{
    const std::string geode =
        std::format(R"("blocks": {{"filling_provider": {}, "inner_layer_provider": {},
        "alternate_inner_layer_provider": {}, "middle_layer_provider": {}, "outer_layer_provider": {},
        "inner_placements": ["amethyst_cluster"], "cannot_replace": [], "invalid_blocks": []}}, "layers": {{}},
        "crack": {{"generate_crack_chance": 0}}, "invalid_blocks_threshold": 1, "use_alternate_layer0_chance": 0.2)",
                    fj::simple("cave_air"), fj::simple("amethyst_block"), fj::simple("budding_amethyst"),
                    fj::simple("calcite"), fj::simple("smooth_basalt"));
    FeatureLand land(
        {fj::placed(fj::feature("geode", geode), R"({"type": "height_range", "height": {"absolute": 35}})")});
    checkEach(land, "cave_air", [&](glm::ivec3 at) {
        return !touchesBlock(land, at, "stone") && !touchesBlock(land, at, "smooth_basalt");
    });
    checkEach(land, "amethyst_cluster", [&](glm::ivec3 at) { return touchesBlock(land, at, "budding_amethyst"); });
    checkEach(land, "calcite", [](glm::ivec3 at) { return std::abs(at.y - 40) < 10; });
}

BOOST_AUTO_TEST_CASE(cave_growth_clings_to_floors_and_ceilings)
{
    const std::string moss = std::format(
        R"("replaceable": "stone", "ground_state": {}, "surface": "ceiling", "depth": 1,
        "extra_bottom_block_chance": 0, "extra_edge_column_chance": 0.3, "vertical_range": 5, "vegetation_chance": 0.2,
        "xz_radius": 2, "vegetation_feature": {})",
        fj::simple("moss_block"),
        fj::placed(fj::feature("block_column", std::format(R"("direction": "down", "prioritize_tip": true,
            "allowed_placement": {{"type": "matching_blocks", "blocks": "air"}},
            "layers": [{{"height": 20, "provider": {}}}, {{"height": 1, "provider": {}}}])",
                                                           fj::simple("cave_vines_plant"), fj::simple("cave_vines"))),
                   ""));
    FeatureLand lush({fj::placed(fj::feature("vegetation_patch", moss), fj::atHeights(1, 19, 22))});
    checkEach(lush, "moss_block", [](glm::ivec3 at) { return at.y == 23; });
    checkEach(lush, "cave_vines", [](glm::ivec3 at) { return at.y == 12; });

    const FileSet tags{{"tags/block/dripstone_replaceable_blocks.json", R"({"values": ["stone"]})"},
                       {"tags/block/sculk_replaceable_world_gen.json", R"({"values": ["stone"]})"}};
    const std::string cluster =
        R"("floor_to_ceiling_search_range": 16, "height": 5, "radius": 3, "density": 0.7, "wetness": 0,
        "max_stalagmite_stalactite_height_diff": 1, "height_deviation": 2, "dripstone_block_layer_thickness": 2,
        "chance_of_dripstone_column_at_max_distance_from_center": 0.2, "max_distance_from_center_affecting_height_bias": 4,
        "max_distance_from_edge_affecting_chance_of_dripstone_column": 2)";
    FeatureLand dripping({fj::placed(fj::feature("dripstone_cluster", cluster), fj::atHeights(1, 14, 18))},
                         {.files = tags});
    checkEach(dripping, "pointed_dripstone", [&](glm::ivec3 at) {
        return dripping.nameAt(dripping.at(at)["vertical_direction"] == "up" ? at - oneUp : at + oneUp) != "air";
    });

    const std::string sculk =
        R"("charge_count": 4, "amount_per_charge": 16, "spread_attempts": 32, "spread_rounds": 1)";
    const std::string lichen = R"("can_place_on_ceiling": true, "can_be_placed_on": "stone")";
    FeatureLand dark({fj::placed(fj::feature("sculk_patch", sculk), fj::atHeights(1, 11, 11)),
                      fj::placed(fj::feature("multiface_growth", lichen), fj::atHeights(20, 11, 22))},
                     {.files = tags});
    checkEach(dark, "sculk", [](glm::ivec3 at) { return at.y == 10; });
    checkEach(dark, "glow_lichen", [&](glm::ivec3 at) { return at.y == 22 && dark.at(at)["up"] == "true"; });
}

BOOST_AUTO_TEST_CASE(the_nethers_growth_hangs_from_ceilings_and_stands_on_floors)
{
    const auto lining = [](std::string_view block, int y) {
        return fj::placed(fj::feature("fill_layer", std::format(R"("height": {}, "state": "{}")", y, block)), "");
    };
    // A chunk cannot see its neighbours' linings, so these start in its middle.
    const auto inMiddle = [](int y) {
        return std::format(R"({{"type": "height_range", "height": {{"absolute": {}}}}},
            {{"type": "random_offset", "xz_spread": 8, "y_spread": 0}})",
                           y);
    };
    FeatureLand hanging({lining("netherrack", 22), fj::placed(fj::feature("glowstone_blob"), inMiddle(21))});
    checkEach(hanging, "glowstone",
              [&](glm::ivec3 at) { return at.y == 21 || touchesBlock(hanging, at, "glowstone"); });
    BOOST_TEST(hanging.find("glowstone").size() > 16U * 10);

    FeatureLand weeping({lining("netherrack", 22), fj::placed(fj::feature("weeping_vines"), inMiddle(21))});
    checkEach(weeping, "weeping_vines", [&](glm::ivec3 at) { return weeping.nameAt(at + oneUp) != "air"; });

    const std::string fungus = R"("valid_base_block": "warped_nylium", "stem_state": "warped_stem",
        "hat_state": "warped_wart_block", "decor_state": "shroomlight")";
    FeatureLand forest({lining("warped_nylium", 100), fj::placed(fj::feature("huge_fungus", fungus),
                                                                 R"({"type": "count_on_every_layer", "count": 1})")});
    checkEach(forest, "warped_stem", [](glm::ivec3 at) { return at.y > 100; });
    checkEach(forest, "warped_wart_block", [](glm::ivec3 at) { return at.y > 100; });

    FeatureLand deltas({fj::placed(fj::feature("basalt_columns", R"("height": 3, "reach": 1)"), inMiddle(11)),
                        fj::placed(fj::feature("delta_feature",
                                               R"("contents": "lava", "rim": "magma_block", "size": 7, "rim_size": 1)"),
                                   inMiddle(10))});
    checkEach(deltas, "basalt", [&](glm::ivec3 at) { return at.y >= 11 && deltas.nameAt(at - oneUp) != "air"; });
    checkEach(deltas, "lava", [](glm::ivec3 at) { return at.y == 10; });

    FeatureLand end({lining("end_stone", 100), fj::placed(fj::feature("chorus_plant"), inMiddle(101))});
    checkEach(end, "chorus_plant",
              [&](glm::ivec3 at) { return (end.at(at)["down"] == "true") == (end.nameAt(at - oneUp) != "air"); });
}

BOOST_AUTO_TEST_CASE(icebergs_float_and_the_ends_pillars_stand_in_a_ring)
{
    FeatureLand sea(
        {fj::placed(fj::feature("iceberg", R"("state": "packed_ice")"), R"({"type": "rarity_filter", "chance": 2})")});
    checkEach(sea, "packed_ice", [&](glm::ivec3 at) { return at.y > sea.groundAt(at.x, at.z); }, -256);
    const std::vector<glm::ivec3> ice = sea.find("packed_ice", -256);
    const auto [lowest, highest] = std::ranges::minmax(ice, {}, [](glm::ivec3 at) { return at.y; });
    BOOST_TEST((lowest.y < FeatureLand::seaLevel - 4 && highest.y > FeatureLand::seaLevel + 4));

    FeatureLand end({fj::placed(fj::feature("end_spike", R"("spikes": [])"), "")});
    std::set<int> heights;
    for (int quarter = 0; quarter < 4; ++quarter)
        for (const glm::ivec3 top : end.find("bedrock", -64 * (quarter % 2), -64 * (quarter / 2))) {
            BOOST_TEST(std::abs(std::hypot(top.x, top.z) - 42) < 1.5);
            heights.insert(top.y);
        }
    BOOST_TEST((heights == std::set{76, 79, 82, 85, 88, 91, 94, 97, 100, 103}));
}

BOOST_AUTO_TEST_SUITE_END()
