// Compares with the game's own output. Its data cannot be shipped, so these run only where docs/datapacks.md says.
#include "datapack/biomes/presets.hpp"
#include "datapack/noise/places.hpp"
#include "support/checks.hpp"
#include "support/test_game.hpp"

#include <boost/hash2/md5.hpp>

namespace terrane::worldgen {
namespace {

std::filesystem::path answersFolder()
{
    return environmentVariable("TERRANE_WORLDGEN_ANSWERS");
}

boost::test_tools::assertion_result hasGameAnswers(boost::unit_test::test_unit_id /*test*/)
{
    boost::test_tools::assertion_result result(!answersFolder().empty() &&
                                               !environmentVariable("TERRANE_GAME").empty());
    result.message() << "TERRANE_GAME and TERRANE_WORLDGEN_ANSWERS are not set";
    return result;
}

Document answerFile(const std::filesystem::path& name)
{
    return Document({name.string(), readWhole(answersFolder() / name)});
}

/// Returns the game's number for each of a terrain's blocks.
std::vector<std::uint32_t> stateNumbersOf(const Blocks& blocks)
{
    const Document report = answerFile("releases/26.2/blocks.json");
    std::vector<std::uint32_t> numbers;
    for (BlockId block = 0; block < static_cast<BlockId>(blocks.size()); ++block)
        for (const Json& state : Json(report)[blocks.state(block).name]["states"].list())
            if (std::ranges::all_of(blocks.state(block).properties, [&](const auto& property) {
                    return state["properties"][property.first].text() == property.second;
                }))
                numbers.push_back(static_cast<std::uint32_t>(state["id"].integer()));
    return numbers;
}

std::string hashOfChunk(const Terrain& terrain, const TerrainTile& tile, int chunkX, int chunkZ,
                        std::span<const std::uint32_t> numbers)
{
    boost::hash2::md5_128 hash;
    for (int y = terrain.world.minY; y <= terrain.world.maxY(); y += 16) {
        std::array<std::uint32_t, 4096> section{};
        bool isEmpty = true;
        for (int at = 0; at < 4096 && y <= tile.maxY(); ++at) {
            const BlockId block = tile.at(16 * (chunkX & 1) + at % 16, 16 * (chunkZ & 1) + at / 16 % 16, y + at / 256);
            isEmpty &= terrain.blocks.isAir(block);
            section[at] = std::byteswap(numbers[block]);
        }
        hash.update(isEmpty ? "" : static_cast<const void*>(section.data()), isEmpty ? 1 : sizeof(section));
    }
    return to_string(hash.result());
}

/// Returns whether a village or another large structure that levels the ground may start within 8 chunks.
bool isNearStructure(testing::TestTerrain& land, int chunkX, int chunkZ)
{
    Evaluator<double> evaluator(land.terrain.graph, land.stopwatch);
    const auto suits = [&](const Json& structure, int x, int z) {
        const std::vector<std::string> biomes = land.data.members("worldgen/biome", structure["biomes"]);
        return structure.has("terrain_adaptation") && structure.type() == "jigsaw" &&
               std::ranges::any_of(std::array{-28, 128}, [&](int y) {
                   evaluator.setColumns({16 * x}, {16 * z}, 1);
                   evaluator.setHeight(y);
                   return std::ranges::contains(biomes,
                                                land.terrain.biomes[land.terrain.biomeSource.sample(evaluator)[0]].id);
               });
    };
    for (const std::string& id : land.data.ids("worldgen/structure_set")) {
        const Json set = land.data.require("worldgen/structure_set", id);
        const Json placement = set["placement"];
        for (int corner = 0; corner < 4 && placement.has("spacing"); ++corner) {
            const int spacing = placement["spacing"].integer();
            const int regionX = floorDivide(chunkX + (corner % 2 == 0 ? -8 : 8), spacing);
            const int regionZ = floorDivide(chunkZ + (corner / 2 == 0 ? -8 : 8), spacing);
            Random random = Random::legacy(regionX * 341873128712 + regionZ * 132897987541 + 13579 +
                                           placement["salt"].integer(0, INT32_MAX));
            const int x = regionX * spacing + random.below(spacing - placement["separation"].integer());
            const int z = regionZ * spacing + random.below(spacing - placement["separation"].integer());
            if (std::max(std::abs(x - chunkX), std::abs(z - chunkZ)) <= 8 &&
                std::ranges::any_of(set["structures"].list(), [&](const Json& entry) {
                    return suits(land.data.resolve("worldgen/structure", entry["structure"]), x, z);
                }))
                return true;
        }
    }
    return false;
}

bool hasTiedBiomes(const testing::TestTerrain& land, std::span<const PresetBiome> preset, int chunkX, int chunkZ)
{
    Evaluator<double> evaluator(land.terrain.graph, land.stopwatch);
    for (int cell = 0; cell < 36 * 64; ++cell) {
        evaluator.setColumns({16 * chunkX - 4 + cell % 6 * 4}, {16 * chunkZ - 4 + cell / 6 % 6 * 4}, 1);
        evaluator.setHeight(land.terrain.world.minY + cell / 36 * 4);
        Climate values;
        std::ranges::transform(land.terrain.router.climate, values.begin(),
                               [&](NodeId node) { return climateValueOf(evaluator.values(node)[0]); });
        const PresetBiome& first = *std::ranges::min_element(
            preset, {}, [&](const PresetBiome& biome) { return biome.box.squaredGap(values); });
        if (std::ranges::any_of(preset, [&](const PresetBiome& other) {
                return other.box.squaredGap(values) == first.box.squaredGap(values) && other.name != first.name;
            }))
            return true;
    }
    return false;
}

} // namespace

BOOST_AUTO_TEST_SUITE(worldgen_game_suite)

BOOST_AUTO_TEST_CASE(chunks_have_the_games_hashes_after_each_stage, *boost::unit_test::precondition(hasGameAnswers))
{
    const Document answers = answerFile("chunk_stage_hashes.json");
    std::map<std::string, int> counts;
    for (const auto& [dimension, listed] : Json(answers)["dimensions"].entries()) {
        testing::TestTerrain land(environmentVariable("TERRANE_GAME"), {}, dimension, 13579);
        NearMaker maker(land.terrain, land.stopwatch);
        const std::vector<std::uint32_t> numbers = stateNumbersOf(land.terrain.blocks);
        const std::vector preset =
            dimension == "minecraft:overworld" ? overworldPreset(land.data.dataVersion()) : netherPreset();
        for (const Json& chunk : listed["chunks"].list()) {
            const int x = chunk["x"].integer();
            const int z = chunk["z"].integer();
            const auto matches = [&](NearMaker::Stage stage, const char* name) {
                return hashOfChunk(land.terrain, maker.make(x >> 1 << 5, z >> 1 << 5, stage), x, z, numbers) ==
                       chunk["stages"][name].text();
            };
            const bool hasShape = matches(NearMaker::Stage::Noise, "minecraft:noise");
            if (hasShape && matches(NearMaker::Stage::Surface, "minecraft:surface") &&
                matches(NearMaker::Stage::Carvers, "minecraft:carvers"))
                ++counts["equal"];
            else if (hasShape ? hasTiedBiomes(land, preset, x, z) : isNearStructure(land, x, z))
                ++counts[hasShape ? "tied biomes" : "structure"];
            else
                BOOST_ERROR(dimension << ' ' << x << ',' << z << " differs for no known reason");
        }
    }
    BOOST_TEST(counts["equal"] >= 7500 * 97 / 100);
    BOOST_TEST_MESSAGE(std::format("{}", counts));
}

BOOST_AUTO_TEST_CASE(the_biome_lists_are_those_of_the_games_reports, *boost::unit_test::precondition(hasGameAnswers))
{
    Random random = Random::modern(1);
    for (const std::filesystem::path& release : std::filesystem::directory_iterator(answersFolder() / "releases"))
        for (const bool isNether : {false, true}) {
            const Document report = answerFile(release / (isNether ? "nether.json" : "overworld.json"));
            std::vector<PresetBiome> theirs;
            for (const Json& entry : Json(report)["biomes"].list()) {
                // The report prints the game's ten-thousandths, so they are rounded and not cut.
                ClimateBox box = readClimateBox(entry["parameters"]);
                for (int axis = 0; const char* key :
                                   {"temperature", "humidity", "continentalness", "erosion", "weirdness", "depth"}) {
                    const std::vector<Json> ends = entry["parameters"][key].oneOrMany();
                    box.ranges[axis++] = {static_cast<int>(std::lround(ends.front().number() * 1e4)),
                                          static_cast<int>(std::lround(ends.back().number() * 1e4))};
                }
                theirs.push_back({vanillaName(entry["biome"].text()), box});
            }
            const std::vector ours =
                isNether ? netherPreset() : overworldPreset(GameData(release, {}, {}).dataVersion());
            const ClimateIndex ourIndex(std::vector(std::from_range, ours | std::views::transform(&PresetBiome::box)));
            const ClimateIndex theirIndex(
                std::vector(std::from_range, theirs | std::views::transform(&PresetBiome::box)));
            int wrong = 0;
            for (int trial = 0; trial < 300'000; ++trial) {
                Climate values;
                for (int& value : values)
                    value = random.between(-12500, 12500);
                const PresetBiome& own = ours[ourIndex.nearest(values)];
                const PresetBiome& other = theirs[theirIndex.nearest(values)];
                const std::int64_t gap = other.box.squaredGap(values);
                const auto isTied = [&](const PresetBiome& biome) {
                    return biome.name == own.name && biome.box.squaredGap(values) == gap;
                };
                wrong += int{own.box.squaredGap(values) != gap ||
                             (own.name != other.name && std::ranges::none_of(theirs, isTied))};
            }
            BOOST_TEST(wrong == 0, release << " has " << wrong << " wrong");
        }
}

BOOST_AUTO_TEST_CASE(far_ground_is_within_two_metres_of_near, *boost::unit_test::precondition(hasGameAnswers))
{
    const auto check = [](const testing::TestTerrain& land, std::string_view name) {
        const double share = testing::shareOfFarGroundAstray(land, 400);
        BOOST_TEST(share < 0.01);
        BOOST_TEST_MESSAGE(name << ": " << 100 * (1 - share) << " %");
    };
    for (const char* dimension : {"overworld", "nether", "end"})
        check(testing::TestTerrain(environmentVariable("TERRANE_GAME"), {}, dimension), dimension);
    check(testing::TestTerrain(answersFolder() / "releases/1.20.4", {answersFolder() / "tectonic"}), "Tectonic");
}

/// These digests are frozen, as those in tests/frozen are. The game's own features reach far more code than a small
/// pack's.
BOOST_FIXTURE_TEST_CASE(version_1_gives_the_same_land_with_the_games_features, testing::Scratch,
                        *boost::unit_test::precondition(hasGameAnswers))
{
    for (const auto& [dimension, digest] : std::map<std::string, std::uint64_t>{
             {"overworld", 0x6d586a33c914ae8b}, {"nether", 0x08020287e5c5031b}, {"end", 0x6bd7cc6ad9aa391d}}) {
        folder = root / dimension;
        const HeightRange height = dimension == "overworld" ? HeightRange() : HeightRange{0, 255};
        valueOrThrow(World::create(
            folder,
            testing::recipeOf("datapack@1", 11,
                              {"game=" + environmentVariable("TERRANE_GAME"), "dimension=" + dimension}, height)));
        BOOST_TEST(count({{1024, 0, 1024}, {1535, 255, 1151}}).digest == digest, dimension);
    }
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace terrane::worldgen
