// Checks how features are placed and merged, near and far.

#include "support/feature_land.hpp"

#include <terrane/tile.hpp>

#include <numeric>
#include <thread>

using namespace terrane;
using namespace terrane::testing;

namespace {

namespace fj = featureJson;

std::vector<std::string> woodland()
{
    return {fj::placed(fj::ore("granite", 64), fj::atHeights(4, 0, 80)),
            fj::placed(fj::ore("coal_ore", 12, 0.5), fj::atHeights(30, 0, 80)),
            fj::placed(fj::patch("moss_carpet"), fj::atHeights(8, 10, 14)),
            fj::placed(fj::patch("tall_grass"), fj::onTop(1, "WORLD_SURFACE_WG")),
            fj::placed(fj::tree(), fj::onSoil(8)),
            fj::placed(fj::patch("tall_grass"), fj::onTop(3, "WORLD_SURFACE_WG"))};
}

std::vector<worldgen::BlockId> blocksOfTile(const worldgen::TerrainTile& tile, int lowestY = 0)
{
    std::vector<worldgen::BlockId> all;
    for (int index = 0; index < 1024; ++index)
        for (int y = lowestY; y <= FeatureLand::topY; ++y)
            all.push_back(tile.at(index % 32, index / 32, y));
    return all;
}

std::size_t countTrunks(FeatureLand& land, int x = 0, int z = 0)
{
    return std::ranges::count_if(land.find("oak_log", x, z),
                                 [&](glm::ivec3 at) { return at.y == land.groundAt(at.x, at.z) + 1; });
}

/// Notes what the far view's features draw on a tile. The host's numbers are the blocks' own.
struct FarSample {
    std::array<TerraneColumn, 1024> columns{};
    std::array<std::map<int, std::string>, 1024> drawn;
    const FeatureLand& land;

    FarSample(const FeatureLand& source, int x, int z, int step) : land(source)
    {
        worldgen::FarColumns far;
        for (int index = 0; index < 1024; ++index) {
            far[index] = land.farColumn(x + index % 32 * step, z + index / 32 * step);
            columns[index].ground = far[index].ground;
            columns[index].water = far[index].fluidTop;
        }
        TerraneTile table{};
        table.size = sizeof(table);
        table.host_data = this;
        table.columns = columns.data();
        table.fill = [](TerraneTile* self, int i, int j, int y0, int y1, TerraneBlock block) {
            auto& sample = *static_cast<FarSample*>(self->host_data);
            for (int y = y0; y <= y1; ++y)
                sample.drawn[i + 32 * j][y] = sample.nameOf(block);
        };
        table.write = [](TerraneTile* self, int i, int j, int y, std::uint32_t count, const TerraneBlock* blocks) {
            for (int n = 0; std::cmp_less(n, count); ++n)
                self->fill(self, i, j, y + n, y + n, blocks[n]);
        };
        sdk::Tile tile({sizeof(TerraneTileRequest), x, z, step, 0, FeatureLand::topY, true}, table);
        std::vector<std::uint32_t> numbers(land.blocks().size());
        std::ranges::iota(numbers, 0U);
        land.features().decorateFar(far, tile, numbers);
    }

    std::string nameOf(TerraneBlock block) const
    {
        return std::string(vanillaName(land.blocks().state(static_cast<worldgen::BlockId>(block)).name));
    }
};

std::string problemWith(const std::string& placed, const FileSet& files = {})
{
    try {
        FeatureLand({placed}, {.files = files}).decorated(0, 0);
    } catch (const std::exception& problem) {
        return problem.what();
    }
    return "(it succeeded)";
}

} // namespace

BOOST_AUTO_TEST_SUITE(datapack_features_suite)

BOOST_AUTO_TEST_CASE(a_tile_does_not_depend_on_other_requests_or_threads)
{
    const auto alone = blocksOfTile(FeatureLand(woodland()).decorated(0, 0));
    const FeatureLand busy(woodland());
    std::array<std::vector<worldgen::BlockId>, 3> results;
    {
        std::vector<std::jthread> threads;
        threads.reserve(results.size());
        for (int n = 0; n < 3; ++n)
            threads.emplace_back([&, n] {
                busy.decorated(n - 1, 1);
                busy.decorated(0, 0, true);
                busy.decorated(1, n - 1);
                results[n] = blocksOfTile(busy.decorated(0, 0));
            });
    }
    for (const auto& result : results)
        BOOST_TEST((result == alone));
    BOOST_TEST((blocksOfTile(FeatureLand(woodland(), {.seed = 2}).decorated(0, 0)) != alone));
}

BOOST_AUTO_TEST_CASE(leaving_out_what_is_hidden_keeps_the_ground_and_what_stands_on_it)
{
    const FeatureLand land(woodland(), {.isFlat = true});
    const worldgen::TerrainTile whole = land.decorated(1, -1);
    const worldgen::TerrainTile shown = land.decorated(1, -1, true);
    BOOST_TEST((blocksOfTile(whole, 61) == blocksOfTile(shown, 61)));
    BOOST_TEST((blocksOfTile(whole) != blocksOfTile(shown)));
}

BOOST_AUTO_TEST_CASE(plants_are_whole_and_stand_on_soil_where_chunks_overlap)
{
    FeatureLand land(woodland());
    const std::vector<glm::ivec3> plants = land.find("tall_grass");
    BOOST_TEST(plants.size() > 200U);
    for (const glm::ivec3 at : plants) {
        const bool isLower = land.at(at)["half"] == "lower";
        BOOST_TEST_REQUIRE(land.at(at + glm::ivec3(0, isLower ? 1 : -1, 0))["half"] == (isLower ? "upper" : "lower"));
        BOOST_TEST_REQUIRE(at.y == land.groundAt(at.x, at.z) + (isLower ? 1 : 2));
    }
}

BOOST_AUTO_TEST_CASE(ore_replaces_only_its_targets_and_keeps_from_the_air)
{
    FeatureLand land({fj::placed(fj::ore("granite", 64), fj::atHeights(6, 50, 80)),
                      fj::placed(fj::ore("gold_ore", 12, 1), fj::atHeights(60, 8, 26))});
    const std::vector<glm::ivec3> granite = land.find("granite");
    BOOST_TEST(granite.size() > 5000U);
    BOOST_TEST(std::ranges::all_of(granite, [&](glm::ivec3 at) { return at.y < land.groundAt(at.x, at.z) - 3; }));
    const std::vector<glm::ivec3> gold = land.find("gold_ore");
    BOOST_TEST(gold.size() > 500U);
    BOOST_TEST(std::ranges::all_of(gold, [](glm::ivec3 at) { return at.y < 10 || at.y > 23; }));
}

BOOST_AUTO_TEST_CASE(features_keep_their_order_their_counts_and_their_biomes)
{
    const auto mark = [](std::string_view block) {
        return fj::feature("simple_block", R"("to_place": )" + fj::simple(block));
    };
    const std::string atCorner = R"({"type": "height_range", "height": {"absolute": 100}})";
    FeatureLand land({fj::placed(mark("gold_block"), atCorner), fj::placed(mark("iron_block"), atCorner),
                      fj::placed(mark("glass"), fj::onTop(5))});
    BOOST_TEST(land.find("gold_block").empty());
    BOOST_TEST(land.find("iron_block").size() == 16U);
    BOOST_TEST(land.find("glass").size() == 5U * 16);
    const std::vector<glm::ivec3> atBorder = land.find("glass", 0, FeatureLand::secondBiomeFrom - 32);
    BOOST_TEST(atBorder.size() > 30U);
    BOOST_TEST(std::ranges::all_of(atBorder, [](glm::ivec3 at) { return at.z < FeatureLand::secondBiomeFrom + 3; }));
}

BOOST_AUTO_TEST_CASE(the_cold_freezes_water_and_covers_ground_and_crowns_with_snow)
{
    const std::vector features{fj::placed(fj::tree(), fj::onSoil(2)), fj::placed(fj::feature("freeze_top_layer"), "")};
    FeatureLand land(features, {.temperature = 0});
    const std::vector<glm::ivec3> snow = land.find("snow");
    BOOST_TEST(snow.size() == 64U * 64);
    for (const glm::ivec3 at : snow) {
        const StateText& below = land.at(at - glm::ivec3(0, 1, 0));
        BOOST_TEST_REQUIRE((below["snowy"] == "true" || below.name == "minecraft:oak_leaves"));
    }
    FeatureLand sea({features[1]}, {.temperature = 0});
    BOOST_TEST(sea.find("ice", -256, 0).size() == 64U * 64);
    BOOST_TEST(sea.find("snow", -256, 0).empty());
    BOOST_TEST(FeatureLand(features).find("snow").empty());

    const FarSample frozen(sea, -1024, 0, 16);
    BOOST_TEST((frozen.columns[5].ground == FeatureLand::seaLevel - 1 && frozen.columns[5].water == TERRANE_NO_LEVEL));
    BOOST_TEST(frozen.drawn[5].at(FeatureLand::seaLevel - 1) == "ice");
    BOOST_TEST(FarSample(sea, 0, 0, 2).drawn[0].at(sea.groundAt(0, 0) + 1) == "snow");
}

BOOST_AUTO_TEST_CASE(the_brushes_clear_whole_trees_and_plant_woods)
{
    FeatureLand land({fj::placed(fj::tree(), fj::onSoil(3))});
    const std::size_t usual = countTrunks(land);
    land.setGuide([](int x, int) { return x < 40 ? -1.0f : 0.0f; });
    BOOST_TEST(std::ranges::min(land.find("oak_log"), {}, [](glm::ivec3 at) { return at.x; }).x >= 40);
    // A crown has a radius of 2, and the trees at the edge keep all of theirs.
    const int firstLeaves = std::ranges::min(land.find("oak_leaves", 0, 64), {}, [](glm::ivec3 at) { return at.x; }).x;
    const int firstLog = std::ranges::min(land.find("oak_log", 0, 64), {}, [](glm::ivec3 at) { return at.x; }).x;
    BOOST_TEST((firstLeaves >= 38 && firstLeaves <= firstLog - 2));

    land.setGuide([](int, int) { return 0.25f; });
    const std::size_t some = countTrunks(land);
    land.setGuide([](int, int) { return 1.0f; });
    BOOST_TEST((usual < some && some < countTrunks(land)));
    BOOST_TEST(countTrunks(land, 0, 2048) > 8U * 16);
    BOOST_TEST(countTrunks(land, -256, 0) == 0U);
    BOOST_TEST(FarSample(land, 0, 2048, 16).columns[0].canopy_cover > 60);
    land.setGuide([](int, int) { return -1.0f; });
    BOOST_TEST(FarSample(land, 0, 0, 16).columns[0].canopy_cover == 0);
}

BOOST_AUTO_TEST_CASE(far_trees_stand_where_the_near_ones_do)
{
    const FeatureLand land({fj::placed(fj::tree(), fj::onSoil(5))}, {.isFlat = true});
    for (const int step : {2, 4}) {
        const FarSample far(land, 0, 0, step);
        int wooded = 0;
        int different = 0;
        for (int part = 0; part < step * step; ++part) {
            const worldgen::TerrainTile near = land.decorated(part % step, part / step);
            for (int j = 0; j < 32; j += step)
                for (int i = 0; i < 32; i += step) {
                    const auto& drawn = far.drawn[(near.x() + i) / step + 32 * ((near.z() + j) / step)];
                    wooded += drawn.empty() ? 0 : 1;
                    different += near.tops[i + 32 * j] != (drawn.empty() ? 66 : drawn.rbegin()->first) ? 1 : 0;
                }
        }
        BOOST_TEST(wooded > 250);
        BOOST_TEST(different < 10);
    }
}

BOOST_AUTO_TEST_CASE(the_far_canopy_is_the_mean_of_the_near_trees)
{
    const FeatureLand land({fj::placed(fj::tree(), fj::onSoil(5))}, {.isFlat = true});
    double covered = 0;
    double heights = 0;
    for (int x = 0; x < 16; ++x)
        for (const int top : land.decorated(x, 3).tops) {
            covered += top > 66 ? 1 : 0;
            heights += top - 66;
        }
    const FarSample far(land, 0, 0, 64);
    BOOST_TEST(far.nameOf(far.columns[0].canopy_block) == "oak_leaves");
    BOOST_TEST(std::abs(far.columns[0].canopy_cover - 100 * covered / (16 * 1024)) < 4);
    BOOST_TEST(std::abs(far.columns[0].canopy_height - heights / covered) < 1);
    BOOST_TEST(far.columns.back().canopy_cover == 0);
}

BOOST_AUTO_TEST_CASE(what_needs_a_mod_is_left_out_with_one_warning)
{
    const FileSet files{{"worldgen/configured_feature/modded.json", fj::tree(R"(orchard:twisted")")}};
    const std::string either =
        fj::feature("random_boolean_selector", std::format(R"("feature_true": {}, "feature_false": {})",
                                                           fj::placed(R"("modded")", ""), fj::placed(fj::tree(), "")));
    FeatureLand land({fj::placed(either, fj::onSoil(4)), fj::placed(R"("modded")", fj::onSoil(4)),
                      fj::placed(fj::ore("gold_ore", 9), fj::atHeights(9, 30, 40) + R"(, {"type": "mines:rich"})")},
                     {.files = files});
    BOOST_TEST_REQUIRE(land.warnings.size() == 2U);
    BOOST_TEST(mentions(land.warnings[0], R"(needs the mod "orchard")"));
    BOOST_TEST(mentions(land.warnings[1], "p2.json"));
    BOOST_TEST(!land.find("oak_log").empty());
    BOOST_TEST(land.find("gold_ore").empty());
}

BOOST_AUTO_TEST_CASE(mistakes_and_absurd_packs_are_refused_with_their_cause)
{
    BOOST_TEST(mentions(problemWith(fj::placed(fj::feature("treee"), "")), R"(did you mean "tree")"));
    BOOST_TEST(mentions(problemWith(fj::placed(fj::tree(), R"({"type": "in_sqare"})")), R"(did you mean "in_square")"));
    BOOST_TEST(mentions(problemWith(fj::placed(fj::ore("stone", 65), "")), "size"));
    BOOST_TEST(mentions(problemWith(fj::placed(R"("absent")", "")), "absent"));
    const FileSet cycle{{"worldgen/configured_feature/again.json", fj::feature("random_patch", R"("feature": "p0")")}};
    BOOST_TEST(mentions(problemWith(fj::placed(R"("again")", ""), cycle), "cycle"));

    const std::string many = R"({"type": "count", "count": 4096})";
    for (const std::string& what : {fj::tree(), fj::ore("gold_ore", 64), fj::feature("no_op")})
        BOOST_TEST(
            mentions(problemWith(fj::placed(what, std::format("{0}, {0}, {0}, {1}", many, fj::atHeights(1, 0, 70)))),
                     "lower the counts of minecraft:p0"));
    std::string chain = many;
    for (int n = 0; n < 300; ++n)
        chain += ", " + many;
    BOOST_TEST(mentions(problemWith(fj::placed(fj::tree(), chain)), "nest deeper than the limit of 256"));
}

BOOST_AUTO_TEST_SUITE_END()
