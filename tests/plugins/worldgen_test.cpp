// Checks the quick ways in which Minecraft's land is made against plain ones.
#include "datapack/biomes/presets.hpp"

#include "support/test_game.hpp"

namespace terrane::worldgen {

using testing::classicGame;
using testing::modernGame;
using testing::TestTerrain;

namespace {

/// Calls `visit` with each block of a column and the density there.
void forEachDensity(const TestTerrain& land, BlockSampler& sampler, int x, int z, const auto& visit)
{
    std::array<Lanes<int>, 3> places{};
    places[Axis::x].fill(x);
    places[Axis::z].fill(z);
    for (int y = land.terrain.world.minY; y <= land.terrain.world.maxY(); y += laneCount) {
        std::ranges::iota(places[Axis::y], y);
        const Lanes<double>& density = sampler.values(land.terrain.router.density, places, laneCount);
        for (int lane = 0; lane < laneCount; ++lane)
            visit(y + lane, density[lane]);
    }
}

/// Counts the blocks of a column that the classic game's rules decide, or else "wrong".
void checkSurface(const TestTerrain& land, const TerrainTile& bare, const TerrainTile& covered, int at,
                  std::map<std::string, int>& counts)
{
    const auto nameAt = [&](const TerrainTile& tile, int y) {
        return vanillaName(land.terrain.blocks.state(tile.at(at % 32, at / 32, y)).name);
    };
    const auto biomeAt = [&](int y) -> const std::string& {
        return land.terrain.biomes[bare.biomes.at(bare.x() + at % 32, y, bare.z() + at / 32)].id;
    };
    const auto expect = [&](int y, std::string_view name) {
        ++counts[std::string(nameAt(covered, y) == name ? name : "wrong")];
    };
    const auto isOpen = [&](int y) {
        return land.terrain.blocks.matter(bare.at(at % 32, at / 32, y)) != Blocks::Matter::Solid;
    };
    if (nameAt(bare, -64) == "stone")
        expect(-64, "bedrock");
    if (const int ground = bare.grounds[at];
        ground > 66 && nameAt(bare, ground) == "stone" && nameAt(covered, ground) != "stone")
        expect(ground, biomeAt(ground) == "test:heath" ? "grass_block" : "sand");
    for (int y = -50; y < 0; ++y)
        if (nameAt(bare, y) == "stone" && (isOpen(y - 1) || isOpen(y - 2) || y % 16 == 0))
            expect(y, (isOpen(y - 1) || isOpen(y - 2)) && biomeAt(y) == "test:grotto" ? "moss_block" : "stone");
}

std::size_t nearestOfAll(std::span<const ClimateBox> boxes, const Climate& values)
{
    return static_cast<std::size_t>(
        std::ranges::min_element(boxes, {}, [&](const ClimateBox& box) { return box.squaredGap(values); }) -
        boxes.begin());
}

} // namespace

BOOST_AUTO_TEST_SUITE(worldgen_suite)

BOOST_AUTO_TEST_CASE(the_legacy_generator_is_javas)
{
    // These are what java.util.Random gives for the seed 42.
    Random random = Random::legacy(42);
    BOOST_TEST(static_cast<std::int64_t>(random.next()) == -5025562857975149833);
    random = Random::legacy(42);
    BOOST_TEST(random.real() == 0.7275636800328681);
    random = Random::legacy(42);
    for (const int expected : {0, 3, 8, 4, 0})
        BOOST_TEST(random.below(10) == expected);
}

BOOST_AUTO_TEST_CASE(bounds_skip_no_block_that_the_density_decides)
{
    Random random = Random::modern(1);
    for (const char* game : {classicGame, modernGame}) {
        const TestTerrain land(game);
        NearMaker maker(land.terrain, land.stopwatch);
        BlockSampler sampler(land.terrain.graph, land.stopwatch);
        int missing = 0;
        int barriers = 0;
        int open = 0;
        for (int place = 0; place < 6; ++place) {
            const TerrainTile tile =
                maker.make(32 * (place * 37 - 90), 32 * (50 - place * 23), NearMaker::Stage::Noise);
            for (int trial = 0; trial < 40; ++trial) {
                const int i = random.below(32);
                const int j = random.below(32);
                forEachDensity(land, sampler, tile.x() + i, tile.z() + j, [&](int y, double density) {
                    const bool isRock = land.terrain.blocks.matter(tile.at(i, j, y)) == Blocks::Matter::Solid;
                    missing += int{density > 0 && !isRock};
                    barriers += int{density <= 0 && isRock};
                    open += int{density <= 0 && y < 40};
                });
            }
        }
        BOOST_TEST(missing == 0);
        BOOST_TEST(barriers <= open / 4, "only aquifers add rock: " << barriers << " of " << open);
    }
}

BOOST_FIXTURE_TEST_CASE(without_aquifers_the_blocks_are_the_density_and_the_sea, testing::Scratch)
{
    const char* settings = "data/test/worldgen/noise_settings/hills.json";
    const TestTerrain land(classicGame,
                           {testing::saveFolder(folder, {testing::changedFile(settings, R"("aquifers_enabled": true)",
                                                                              R"("aquifers_enabled": false)")})});
    NearMaker maker(land.terrain, land.stopwatch);
    BlockSampler sampler(land.terrain.graph, land.stopwatch);
    const Router& router = land.terrain.router;
    std::map<std::string, int> counts;
    for (const int x : {-29'000'000 / 32 * 32, -32, 4096, 5120, 6144, 7168, 8192}) {
        const TerrainTile tile = maker.make(x, 640, NearMaker::Stage::Noise);
        for (int at = 0; at < TerrainTile::area; at += 11)
            forEachDensity(land, sampler, x + at % 32, 640 + at / 32, [&](int y, double density) {
                const BlockId block = tile.at(at % 32, at / 32, y);
                const BlockId filling = y < -54 ? router.lava : router.water;
                const bool isRight = density > 0 ? land.terrain.blocks.matter(block) == Blocks::Matter::Solid
                                                 : block == (y < 64 ? filling : air);
                ++counts[isRight ? land.terrain.blocks.state(block).name : "wrong"];
            });
    }
    BOOST_TEST(counts["wrong"] == 0);
    for (const char* name : {"minecraft:stone", "minecraft:water", "minecraft:air", "minecraft:tuff"})
        BOOST_TEST(counts[name] > 100, name);
}

BOOST_AUTO_TEST_CASE(every_value_lies_within_its_bounds)
{
    Random random = Random::modern(2);
    for (const char* game : {classicGame, modernGame}) {
        const TestTerrain land(game);
        Evaluator<double> evaluator(land.terrain.graph, land.stopwatch);
        Bounds<double> bounds(evaluator, Bounds<double>::Extent::Column);
        int outside = 0;
        for (int trial = 0; trial < 50; ++trial) {
            std::array<Lanes<int>, 3> places{};
            for (int& place : places | std::views::join)
                place = random.between(-9000, 9000);
            const int y = random.between(-64, 190);
            evaluator.setColumns(places[Axis::x], places[Axis::z], laneCount);
            evaluator.setHeight(y);
            bounds.setHeights(y - random.below(20), y + random.below(20));
            for (const Router::Field& field : land.terrain.router.fields) {
                const auto [low, high] = bounds.of(field.node);
                const Range range = land.terrain.graph[field.node].range;
                for (const auto [lane, value] : evaluator.values(field.node) | std::views::enumerate)
                    outside += int{value < std::max(low[lane], range.low) || value > std::min(high[lane], range.high)};
            }
        }
        BOOST_TEST(outside == 0);
    }
}

BOOST_AUTO_TEST_CASE(the_index_finds_the_first_of_the_nearest_boxes)
{
    Random random = Random::modern(3);
    std::vector<ClimateBox> scattered(700);
    for (ClimateBox& box : scattered) {
        for (ClimateRange& range : box.ranges) {
            range.low = 1000 * random.between(-10, 9);
            range.high = range.low + 2000 * random.below(3);
        }
        box.offset = 500 * random.below(2);
    }
    const std::vector preset(std::from_range, overworldPreset(4903) | std::views::transform(&PresetBiome::box));
    for (const std::vector<ClimateBox>& boxes : {scattered, preset}) {
        const ClimateIndex index(boxes);
        int wrong = 0;
        for (int trial = 0; trial < 600; ++trial) {
            Climate values;
            for (int& value : values) // Round values lie on borders, where boxes are tied.
                value = trial % 2 == 0 ? random.between(-13000, 13000) : 500 * random.between(-26, 26);
            std::array<std::uint16_t, 1> byDepth{};
            index.nearestByDepth(values, std::span(values).last(1), byDepth);
            wrong += int{index.nearest(values) != nearestOfAll(boxes, values) || byDepth[0] != index.nearest(values)};
        }
        BOOST_TEST(wrong == 0);
    }
}

BOOST_AUTO_TEST_CASE(surface_rules_see_depth_water_and_jittered_biomes)
{
    const TestTerrain land(classicGame);
    NearMaker maker(land.terrain, land.stopwatch);
    std::map<std::string, int> counts;
    for (int place = 0; place < 24; ++place) {
        const TerrainTile bare = maker.make(place * 416, place * -224, NearMaker::Stage::Noise);
        const TerrainTile covered = maker.make(bare.x(), bare.z(), NearMaker::Stage::Surface);
        for (int at = 0; at < TerrainTile::area; ++at)
            checkSurface(land, bare, covered, at, counts);
    }
    BOOST_TEST(counts["wrong"] == 0);
    for (const char* name : {"bedrock", "grass_block", "sand", "moss_block", "stone"})
        BOOST_TEST(counts[name] > 500, name);
}

BOOST_FIXTURE_TEST_CASE(before_1_21_9_a_column_without_a_rough_surface_is_never_above_it, testing::Scratch)
{
    const TestTerrain land(
        classicGame,
        {testing::saveFolder(folder, {testing::changedFile("data/test/worldgen/noise_settings/hills.json",
                                                           R"("argument1": -0.5)", R"("argument1": -99)")})});
    const TerrainTile tile = NearMaker(land.terrain, land.stopwatch).make(0, 0, NearMaker::Stage::Surface);
    for (int at = 0; at < TerrainTile::area; at += 13)
        BOOST_TEST(land.terrain.blocks.state(tile.at(at % 32, at / 32, tile.grounds[at])).name == "minecraft:stone");
    BOOST_TEST(testing::shareOfFarGroundAstray(land, 10) < 0.01);
}

BOOST_AUTO_TEST_CASE(carvers_remove_only_what_their_tag_lists)
{
    const TestTerrain land(classicGame);
    NearMaker maker(land.terrain, land.stopwatch);
    std::map<std::string_view, int> removed;
    for (int place = 0; place < 12; ++place) {
        const TerrainTile before = maker.make(place * 320, 0, NearMaker::Stage::Surface);
        const TerrainTile after = maker.make(place * 320, 0);
        for (int at = 0; at < TerrainTile::area; ++at)
            for (int y = -64; y <= before.maxY(); ++y)
                if (const BlockId old = before.at(at % 32, at / 32, y); old != after.at(at % 32, at / 32, y))
                    ++removed[vanillaName(land.terrain.blocks.state(old).name)];
    }
    BOOST_TEST(removed["stone"] > 10'000);
    BOOST_TEST(removed["dirt"] + removed["sand"] > 50);
    for (const std::string_view name : removed | std::views::keys)
        BOOST_TEST(std::set<std::string_view>({"stone", "dirt", "grass_block", "sand", "water"}).contains(name), name);
}

BOOST_AUTO_TEST_CASE(far_ground_is_within_two_metres_of_near)
{
    for (const char* game : {classicGame, modernGame}) {
        const TestTerrain land(game);
        BOOST_TEST(testing::shareOfFarGroundAstray(land, 40) < 0.01, game);
    }
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace terrane::worldgen
