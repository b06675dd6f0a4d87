// Cover and scatter layers, and all kinds of layer together.

#include "import/library.hpp"
#include "support/finished_land.hpp"
#include "world/check.hpp"

using namespace terrane;
using namespace terrane::testing;

namespace {

struct FinishWorld : ShapedWorld {
    const std::string mast = writeMast(root / "мачта 1.schem");

    /// Returns the top of each mast's pole.
    static std::vector<glm::ivec3> mastsIn(FinishedLand& land, const Area& within)
    {
        const Block gold = block("gold_block");
        std::vector<glm::ivec3> tops;
        forEachPlace(within, [&](glm::ivec2 place) {
            const int ground = land.ground(place);
            for (int y = ground - 6; y <= ground + 6; ++y)
                if (land.at({place.x, y, place.y}) == gold && land.at({place.x, y + 1, place.y}) != gold)
                    tops.emplace_back(place.x, y, place.y);
        });
        return tops;
    }

    void addOneOfEach()
    {
        const std::string cone =
            writeGrid(root / "cone.asc", 16, 16, [](int x, int z) { return 16 - std::abs(x - 8) - std::abs(z - 8); });
        add("raise", {{-20, 10}}, {{"radius", 70.0}, {"by", 30.0}, {"where", "noise(60) > 0 fade 0.3"}});
        add("stamp", {{30, -20}}, {{"file", cone}, {"size", 90.0}, {"by", 25.0}, {"rotate", 30.0}});
        add("erode", {{0, 0}}, {{"radius", 80.0}});
        add("surface", {{0, 30}, {40, 30}}, {{"radius", 3.0}, {"block", "gravel, coarse_dirt"}});
        add("lake", {{40, 40}}, {{"radius", 20.0}});
        add("river", {{-50, -40}, {0, 0}, {40, 40}}, {{"meander", 50}});
        add("road", {{-60, 20}, {0, -10}, {60, 0}}, {{"object", mast}});
        add("wall", {{-30, -50}, {-30, 50}});
        add("tunnel", {{0, -60}, {60, 10}}, {{"roughness", 50}});
        addLayerOf(coverLayers,
                   {{"block", "stone, andesite"}, {"where", "slope > 25 fade 10"}, {"depth", 4}, {"patches", 9}});
        addLayerOf(coverLayers, {{"block", "sand, clay"}, {"where", "water_distance < 5 fade 3"}, {"strata", 2}});
        addLayerOf(coverLayers, {{"block", "poppy, tall_grass, snow[layers=2], air"}, {"where", "block(grass_block)"}});
        addLayerOf(
            scatterLayers,
            {{"object", mast}, {"spacing", 9.0}, {"clumping", 40}, {"replace_trees", true}, {"where", "slope < 35"}});
    }

    static std::uint64_t digestAround(const Generator& generator)
    {
        std::uint64_t digest = 0;
        forEachPlace({{-2, -2}, {1, 1}}, [&](glm::ivec2 at) {
            digest = digest * 31 + digestOfBlocks(valueOrThrow(generator.tile({{at.x, at.y}})));
        });
        return digest;
    }
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(finishes_suite, FinishWorld)

BOOST_AUTO_TEST_CASE(a_cover_replaces_the_ground_to_its_depth_where_its_mask_holds)
{
    addLayerOf(coverLayers, {{"block", "calcite"}, {"depth", 3}, {"where", "x >= 10"}});
    FinishedLand finished(land());
    BOOST_TEST(finished.topAt({9, 0}) == "grass_block");
    for (int y = 61; y <= 63; ++y)
        BOOST_TEST(finished.nameAt({10, y, 0}) == "calcite");
    BOOST_TEST(finished.nameAt({10, 60, 0}) == "dirt");
    BOOST_TEST(finished.at({10, 64, 0}).isAir());
}

BOOST_AUTO_TEST_CASE(patches_are_as_wide_as_asked_and_keep_the_shares_of_the_mix)
{
    addLayerOf(coverLayers, {{"block", "70% stone, 30% sand"}, {"patches", 12}});
    FinishedLand finished(land());
    double sand = 0;
    double borders = 0;
    forEachPlace({{0, 0}, {299, 299}}, [&](glm::ivec2 place) {
        sand += finished.topAt(place) == "sand" ? 1 : 0;
        borders += finished.topAt(place) != finished.topAt(place + glm::ivec2(1, 0)) ? 1 : 0;
    });
    BOOST_TEST(std::abs(sand / 90'000 - 0.3) < 0.06);
    // Two patches differ with a chance of 0.42.
    BOOST_TEST(borders / 90'000 > 0.42 / 24);
    BOOST_TEST(borders / 90'000 < 0.42 / 6);
}

BOOST_AUTO_TEST_CASE(strata_are_level_bands)
{
    addLayerOf(coverLayers, {{"block", "red_terracotta, white_terracotta"}, {"strata", 4}, {"depth", 40}});
    FinishedLand finished(land());
    int down = 0;
    int across = 0;
    for (int y = 25; y < 63; ++y) {
        down += finished.at({0, y, 0}) != finished.at({0, y + 1, 0}) ? 1 : 0;
        across += finished.at({0, y, 0}) != finished.at({1, y, 0}) ? 1 : 0;
    }
    BOOST_TEST(std::abs(down - 38 / 4) <= 1);
    BOOST_TEST((across == 0 || across == down));
}

BOOST_AUTO_TEST_CASE(plants_and_snow_stand_on_the_ground_and_plants_only_on_soil)
{
    addLayerOf(coverLayers, {{"block", "stone"}, {"where", "z > 5"}});
    addLayerOf(coverLayers, {{"block", "tall_grass"}, {"where", "x < 0"}});
    addLayerOf(coverLayers, {{"block", "snow[layers=2]"}, {"where", "x >= 0"}});
    FinishedLand finished(land());
    BOOST_TEST(mentions(finished.at({-1, 64, 0}).state(), "tall_grass[half=lower]"));
    BOOST_TEST(mentions(finished.at({-1, 65, 0}).state(), "tall_grass[half=upper]"));
    BOOST_TEST(finished.at({-1, 64, 9}).isAir());
    BOOST_TEST((finished.at({1, 64, 9}) == block("snow[layers=2]")));
    BOOST_TEST((finished.at({1, 63, 0}) == block("grass_block[snowy=true]")));
}

BOOST_AUTO_TEST_CASE(objects_are_whole_spaced_and_on_the_ground_and_keep_off_water_paths_and_houses)
{
    constexpr int spacing = 9;
    addLayerOf(scatterLayers, {{"object", mast}, {"spacing", 1.0 * spacing}, {"replace_trees", true}});
    add("lake", {{-40, 0}}, {{"radius", 15.0}});
    add("road", {{0, -80}, {0, 80}}, {{"block", "bricks"}});
    const Box house{{30, 64, 30}, {45, 70, 45}};
    fill(house, "oak_planks");
    valueOrThrow(anchorLayer({world(), *land()}, "", false));
    SeededRandom rng(4);
    for (int turn = 0; turn < 6; ++turn)
        BOOST_TEST_CONTEXT("turn " << turn)
        {
            use(randomRecipe(rng, turn));
            draw(dab(flattenBrush, {0, 0}, 150, 100));
            draw(dab(raiseBrush, {rng.between(-50, 50), rng.between(-50, 50)}, 60, 12));
            FinishedLand finished(land());
            const std::vector<glm::ivec3> masts = mastsIn(finished, {{-70, -70}, {70, 70}});
            BOOST_TEST(masts.size() > 80U);
            std::set<std::pair<int, int>> corners;
            for (const glm::ivec3 top : masts) {
                BOOST_TEST_REQUIRE(finished.lookAt(top - glm::ivec3(0, 5, 0)).hasBulk());
                int emeralds = 0;
                forEachPlace({{-2, -2}, {2, 2}}, [&](glm::ivec2 offset) {
                    const glm::ivec3 plate = top + glm::ivec3(offset.x, 1, offset.y);
                    BOOST_TEST_REQUIRE(finished.nameAt(plate) == "diamond_block");
                    BOOST_TEST_REQUIRE(!finished.surface({plate.x, plate.z}).water);
                    BOOST_TEST_REQUIRE(finished.topAt({plate.x, plate.z}) != "bricks");
                    BOOST_TEST_REQUIRE(!house.contains(glm::ivec3(plate.x, 64, plate.z)));
                    if (finished.nameAt(plate + glm::ivec3(0, 1, 0)) == "emerald_block") {
                        ++emeralds;
                        corners.emplace(offset.x, offset.y);
                    }
                });
                BOOST_TEST_REQUIRE(emeralds == 1);
                BOOST_TEST_REQUIRE(std::ranges::count_if(masts, [&](glm::ivec3 other) {
                                       return std::hypot(other.x - top.x, other.z - top.z) < spacing;
                                   }) == 1);
            }
            BOOST_TEST(corners.size() == 4U);
        }
}

BOOST_AUTO_TEST_CASE(objects_give_way_to_houses_and_pits_but_not_to_lanterns_paint_or_mines)
{
    const Area wood{{-60, -60}, {60, 60}};
    // The writer follows its own changes, and a reader finds them anew, so each must be asked.
    const auto masts = [&] {
        FinishedLand written(land()->withLandscape(valueOrThrow(world().landscape())));
        FinishedLand read(land());
        const std::vector<glm::ivec3> tops = mastsIn(read, wood);
        BOOST_TEST((mastsIn(written, wood) == tops));
        return tops;
    };
    addLayerOf(scatterLayers, {{"object", mast}, {"spacing", 9.0}});
    const std::vector<glm::ivec3> all = masts();
    BOOST_TEST_REQUIRE(all.size() > 80U);

    fill({{-60, 63, -60}, {60, 63, 60}}, "podzol");
    fill({{-60, 40, -60}, {60, 55, 60}}, "air");
    fill({{-60, 56, -60}, {60, 58, 60}}, "bricks");
    fill({all[0] + glm::ivec3(1, 0, 0), all[0] + glm::ivec3(1, 0, 0)}, "lantern");
    fill({{-60, 64, 0}, {60, 66, 0}}, "cobblestone");
    BOOST_TEST((masts() == all));

    const auto before = land();
    const Box roof{{10, 75, 10}, {40, 75, 40}};
    fill(roof, "oak_planks");
    std::vector<glm::ivec3> kept = all;
    BOOST_TEST(std::erase_if(kept, [&](glm::ivec3 top) {
                   return Area::footprintOf(roof).grownBy(2).touches(Area::footprintOf({top, top}));
               }) > 5U);
    BOOST_TEST((masts() == kept));
    const Area changed = present(land()->landscape().differenceFrom(before->landscape()));
    BOOST_TEST(changed.touches(Area::footprintOf(roof)));
    BOOST_TEST(!changed.touches({{200, 0}, {300, 100}}));
    for (const int step : {1, 4}) {
        BOOST_TEST(land()->localDigest(wood, step) != before->localDigest(wood, step));
        BOOST_TEST(land()->localDigest({{200, 0}, {300, 100}}, step) ==
                   before->localDigest({{200, 0}, {300, 100}}, step));
    }

    const glm::ivec3 foot(kept.back().x, 64, kept.back().z);
    fill({foot, foot}, "air");
    kept.pop_back();
    BOOST_TEST((masts() == kept));
    valueOrThrow(world().undo(2));
    BOOST_TEST((masts() == all));
    valueOrThrow(world().redo(2));
    valueOrThrow(tryRun("layer.hide", {{"name", std::string("Edits")}}));
    BOOST_TEST((masts() == all));
    valueOrThrow(world().undo());
    BOOST_TEST((masts() == kept));
    valueOrThrow(tryRun("layer.set", {{"name", std::string("Scatter")}, {"among_builds", true}}));
    BOOST_TEST((masts() == all));
}

BOOST_AUTO_TEST_CASE(a_forest_replaces_the_generators_trees_shows_from_afar_and_never_decays)
{
    draw(dab(treesBrush, {0, 0}, 400, 1));
    const std::string spruces = present(findInLibrary(hostPaths().library, "spruce")).string();
    addLayerOf(scatterLayers, {{"object", spruces}, {"spacing", 6.0}, {"replace_trees", true}});
    const BlockCount counted = count({{-50, 64, -50}, {50, 110, 50}});
    BOOST_TEST(counted.blocks.size() >= 2U);
    for (const auto& state : counted.blocks | std::views::keys) {
        BOOST_TEST(!state.contains("oak"), state);
        BOOST_TEST((!state.contains("leaves") || state.contains("persistent=true")), state);
    }
    const Surface far = valueOrThrow(land()->tile({{3, 3}, 64, true})).surfaces.front();
    BOOST_TEST(mentions(far.canopy.name(), "spruce_leaves"));
    BOOST_TEST(far.canopyCover > 50);
}

BOOST_AUTO_TEST_CASE(objects_are_picked_by_weight)
{
    const std::string rocks = present(findInLibrary(hostPaths().library, "boulder_1")).string();
    const auto masts = [&] {
        FinishedLand finished(land());
        return static_cast<double>(mastsIn(finished, {{0, 0}, {255, 255}}).size());
    };
    addLayerOf(scatterLayers, {{"object", mast}});
    const double all = masts();
    valueOrThrow(tryRun("layer.set", {{"name", std::string("Scatter")}, {"object", mast + ":1\n" + rocks + ":3"}}));
    BOOST_TEST(std::abs(masts() / all - 0.25) < 0.06);
}

BOOST_AUTO_TEST_CASE(tiles_are_equal_in_any_order_and_hiding_every_layer_gives_the_generators_own)
{
    addOneOfEach();
    SeededRandom rng(9);
    for (int turn = 0; turn < 6; ++turn)
        BOOST_TEST_CONTEXT("turn " << turn)
        {
            use(randomRecipe(rng, turn));
            std::vector<TileRequest> requests;
            forEachPlace({{-2, -2}, {1, 1}}, [&](glm::ivec2 at) { requests.push_back({{at.x, at.y}}); });
            requests.insert(requests.end(), {{{0, 0}, 4, true}, {{-1, 0}, 16, true}});
            std::vector<std::uint64_t> together(requests.size());
            const auto shared = land();
            valueOrThrow(parallelFor(requests.size(), Executor(3), [&](std::size_t at) {
                together[at] = digestOfBlocks(valueOrThrow(shared->tile(requests[at])));
            }));
            const auto fresh = land();
            for (std::size_t step = 0; step < requests.size(); ++step) {
                const std::size_t at = (7 * step + 5) % requests.size();
                BOOST_TEST(digestOfBlocks(valueOrThrow(fresh->tile(requests[at]))) == together[at]);
            }
        }
    const std::uint64_t own = digestAround(*start(world().state().recipe));
    BOOST_TEST(digestAround(*land()) != own);
    for (const Layer& layer : Layers(world().state().layers))
        valueOrThrow(showLayer(world(), layer.name, false));
    BOOST_TEST(digestAround(*land()) == own);
}

BOOST_AUTO_TEST_CASE(a_world_keeps_its_land_when_the_originals_are_gone_and_in_every_later_build)
{
    use(recipeOf("terrain@1", 7, {"land=0.9"}));
    addOneOfEach();
    const std::uint64_t made = digestAround(*land());
    opened.reset();
    std::filesystem::remove(mast);
    std::filesystem::remove(root / "cone.asc");
    BOOST_TEST(digestAround(*land()) == made);
    // Stored worlds rest on this result. It may change only with a new version of a layer or a brush.
    BOOST_TEST(made == 1'252'072'246'886'988'313U);
}

BOOST_AUTO_TEST_CASE(a_preset_and_a_duplicate_bring_their_objects)
{
    addLayerOf(scatterLayers, {{"object", mast}, {"spacing", 20.0}, {"where", "x > 0"}});
    const std::string preset = (root / "мой preset").string();
    valueOrThrow(tryRun("layer.save", {{"name", std::string("Scatter")}, {"preset", preset}}));
    std::filesystem::remove(mast);
    ShapedWorld other;
    valueOrThrow(other.tryRun("layer.load", {{"preset", preset}}));
    valueOrThrow(other.tryRun("layer.duplicate", {{"name", std::string("Scatter")}}));
    valueOrThrow(deleteLayer(other.world(), "Scatter"));
    FinishedLand finished(other.land());
    BOOST_TEST(mastsIn(finished, {{1, 0}, {100, 100}}).size() > 10U);
    BOOST_TEST(mastsIn(finished, {{-100, 0}, {0, 100}}).empty());
}

BOOST_AUTO_TEST_CASE(every_object_of_the_starter_set_can_be_scattered)
{
    std::vector<ObjectEntry> entries;
    for (const std::filesystem::path& file : modelsIn(hostPaths().library.back(), true))
        entries.push_back({file.string()});
    BOOST_TEST(entries.size() >= 50U);
    std::vector<std::string> warnings;
    valueOrThrow(operationNamed("layer.add")
                     .run({world(), *land(), {}, [&](const std::string& text) { warnings.push_back(text); }},
                          layerOfKind(scatterLayers, {{"object", ObjectEntry::textOf(entries)}})));
    BOOST_TEST(warnings.empty());
    for (const auto& state : count({{0, 64, 0}, {200, 100, 200}}).blocks | std::views::keys)
        BOOST_TEST(Mix::parse(state, [](Block) { return false; }).has_value(), state);
}

BOOST_AUTO_TEST_CASE(bad_settings_of_a_layer_are_refused_with_their_cause)
{
    const auto tryAdd = [&](const LayerKind& kind, const Settings& settings) {
        return tryRun("layer.add", layerOfKind(kind, settings));
    };
    save(root / "junk.schem", "junk");
    BOOST_TEST(failsWith(tryAdd(scatterLayers, {}), "object"));
    BOOST_TEST(failsWith(tryAdd(scatterLayers, {{"object", "nowhere.schem"}}), "nowhere.schem"));
    BOOST_TEST(failsWith(tryAdd(scatterLayers, {{"object", (root / "junk.schem").string()}}), "junk.schem"));
    BOOST_TEST(failsWith(tryAdd(scatterLayers, {{"object", mast + ":-1"}}), "weight"));
    BOOST_TEST(failsWith(tryAdd(scatterLayers, {{"object", mast}, {"spacing", 0.0}}), "spacing"));
    BOOST_TEST(failsWith(tryAdd(coverLayers, {{"spacing", 4.0}}), "has no setting spacing"));
    BOOST_TEST(failsWith(tryAdd(coverLayers, {{"where", "biome(dessert)"}}), "desert"));
    BOOST_TEST(world().state().layers.size() == 1U);
}

BOOST_AUTO_TEST_SUITE_END()
