#include "support/checks.hpp"
#include "support/files.hpp"
#include "support/rasters.hpp"

#include <set>

using namespace terrane;
using namespace terrane::testing;

namespace {

struct HeightmapFixture : Scratch {
    using Settings = std::vector<std::string>;
    using Land = std::shared_ptr<const Generator>;

    Land landOf(const std::string& bytes, Settings settings, const std::string& generator = "heightmap") const
    {
        save(root / "land", bytes);
        settings.push_back("file=" + (root / "land").string());
        return start(recipeOf(generator, 1, settings));
    }
    static Surface surfaceAt(const Land& land, int x, int z)
    {
        return valueOrThrow(land->tile({{chunkOf(x), chunkOf(z)}})).surfaces[pillarAt(withinChunk(x), withinChunk(z))];
    }
    static int groundAt(const Land& land, int x, int z) { return present(surfaceAt(land, x, z).ground); }

    /// Returns the names of the blocks in the square of 128 m at the origin.
    static std::set<std::string_view> blocksOf(const Land& land, int bottom, int top)
    {
        std::set<Block> found;
        for (int at = 0; at < 16; ++at) {
            const Tile tile = valueOrThrow(land->tile({{at % 4, at / 4}}));
            forEachIn(Box{{0, bottom, 0}, {31, top, 31}}, [&](glm::ivec3 voxel) { found.insert(tile.at(voxel)); });
        }
        return found | std::views::transform([](Block each) { return each.name(); }) | std::ranges::to<std::set>();
    }
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(heightmap_suite, HeightmapFixture)

BOOST_AUTO_TEST_CASE(a_large_file_is_decoded_once_and_no_damaged_or_outdated_copy_is_used)
{
    const std::filesystem::path file = root / "large.png";
    const auto write = [&](int rise) {
        writeGreyPng(file, 2048, 2048, [&, z = 0](std::span<std::uint16_t> row) mutable {
            std::ranges::fill(row, (rise + z++ / 16) * 257);
        });
    };
    const auto groundOfRow = [&](int z) {
        return groundAt(start(recipeOf("heightmap", 1, plateauSettings(file))), 9, z);
    };
    const auto copies = [] {
        return listFolder(hostPaths().cache / "heightmaps").value_or(std::set<std::filesystem::path>());
    };
    write(10);
    BOOST_TEST(groundOfRow(1000) == 72);
    BOOST_TEST_REQUIRE(copies().size() == 1U);
    const std::filesystem::path copy = *copies().begin();
    const std::string intact = contentsOf(copy);
    const auto identity = identityOf(copy);
    BOOST_TEST((groundOfRow(1000) == 72 && groundOfRow(2040) == 137 && identityOf(copy) == identity));

    const std::size_t row = intact.size() - (2048UZ - 1000) * (4 * 2048 + 4);
    for (const std::string& damaged : {std::string(intact).replace(row, 200, 200, 'A'),
                                       std::string(intact).replace(5, 1, "A"), intact.substr(0, row), std::string()}) {
        save(copy, damaged);
        BOOST_TEST(groundOfRow(1000) == 72);
        BOOST_TEST((!exists(copy) || contentsOf(copy) == intact));
    }
    write(20);
    BOOST_TEST(groundOfRow(1000) == 82);
}

BOOST_AUTO_TEST_CASE(the_ground_has_bedrock_ores_caves_and_plants)
{
    const std::string plain = asciiGridOf(128, 128, [](int, int) { return 30; });
    const Land land = landOf(plain, {"range=metres"});
    BOOST_TEST(land->recipe().version == 2U);
    BOOST_TEST((blocksOf(land, -64, -64) == std::set<std::string_view>{"minecraft:bedrock"}));
    const auto buried = blocksOf(land, -63, 80);
    for (const std::string name : {"air", "lava", "deepslate", "coal_ore", "iron_ore", "diamond_ore"})
        BOOST_TEST(buried.contains("minecraft:" + name), name);
    BOOST_TEST(blocksOf(land, 93, 93).contains("minecraft:short_grass"));
    BOOST_TEST(!blocksOf(landOf(plain, {"range=metres", "caves=false"}), -63, 92).contains("minecraft:air"));
}

BOOST_AUTO_TEST_CASE(a_wide_map_has_the_biomes_of_terrain)
{
    const Land land = landOf(asciiGridOf(64, 64, [](int x, int) { return x < 32 ? 3 * x - 40 : 8 * x - 200; }),
                             {"range=metres", "scale=1000"});
    std::set<std::string> biomes;
    for (int at = 0; at < 17 * 17; ++at)
        for (const Surface& surface : valueOrThrow(land->tile({{at % 17 - 1, at / 17 - 1}, 128, true})).surfaces)
            biomes.insert(land->biomes()[surface.biome].id);
    for (const std::string name : {"plains", "forest", "birch_forest", "cherry_grove", "swamp", "jungle", "savanna",
                                   "desert", "badlands", "taiga", "snowy_taiga", "snowy_plains", "meadow",
                                   "stony_peaks", "snowy_slopes", "beach", "ocean", "deep_ocean", "frozen_ocean"})
        BOOST_TEST(biomes.contains("minecraft:" + name), name);
}

BOOST_AUTO_TEST_CASE(snow_begins_near_the_snow_line)
{
    const std::string slope = asciiGridOf(201, 8, [](int x, int) { return x; });
    for (const double line : {0.4, 0.8}) {
        const Land land = landOf(slope, {"range=metres", "scale=3", std::format("snow_line={}", line)});
        const auto isSnowy = [&](double share) {
            return land->biomes()[surfaceAt(land, static_cast<int>(600 * share), 9).biome].id.contains("snowy");
        };
        BOOST_TEST((!isSnowy(line - 0.15) && isSnowy(line + 0.15)), line);
    }
}

BOOST_AUTO_TEST_CASE(the_sea_goes_on_past_the_image_and_leaks_into_no_cave)
{
    // Pillars of land stand in a sea whose bed is far down among the caves.
    const std::string stacks = asciiGridOf(96, 96, [](int x, int z) { return (x / 8 + z / 8) % 2 == 0 ? 60 : -100; });
    const Land land = landOf(stacks, {"range=metres"});
    BOOST_TEST((land->bounds() == Area{{0, 0}, {95, 95}}));
    for (const auto& [x, z] : {std::pair(-1, 0), {96, 95}, {40, -300}, {20'000'000, -900'000}})
        BOOST_TEST((surfaceAt(land, x, z).water == 62 && groundAt(land, x, z) < 62), x);

    std::map<ColumnPos, Tile> tiles;
    for (int at = 0; at < 25; ++at)
        tiles.emplace(ColumnPos{at % 5 - 1, at / 5 - 1}, valueOrThrow(land->tile({{at % 5 - 1, at / 5 - 1}})));
    const auto blockIn = [&](glm::ivec3 at) {
        return tiles.at(columnOf(at)).at({withinChunk(at.x), at.y, withinChunk(at.z)});
    };
    const Block water = block("water");
    int leaks = 0;
    forEachIn(Box{{-2, -60, -2}, {97, 62, 97}}, [&](glm::ivec3 at) {
        if (blockIn(at) == water)
            for (const glm::ivec3 side : {glm::ivec3(1, 0, 0), {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}, {0, -1, 0}})
                leaks += static_cast<int>(blockIn(at + side).isAir());
    });
    BOOST_TEST(leaks == 0);
    BOOST_TEST(valueOrThrow(land->spawn()).voxel.y > 122);
    BOOST_TEST(!surfaceAt(landOf(stacks, {"sea_level=-64"}), -1, 0).ground.has_value());
}

BOOST_AUTO_TEST_CASE(a_few_outliers_do_not_flatten_the_land)
{
    const std::string spiked =
        asciiGridOf(65, 65, [](int x, int z) { return z == 9 && x % 20 == 5 ? 1000 * (x - 30) : x; });
    const Land land = landOf(spiked, {"min_y=100", "max_y=164"});
    for (const int x : {0, 30, 64})
        BOOST_TEST(groundAt(land, x, 40) == 100 + x);
    BOOST_TEST(std::abs(groundAt(land, 45, 9) - 145) <= 1);
    BOOST_TEST(mentions(land->declarations().warnings.at(0), "3 samples are far outside"));
    BOOST_TEST(groundAt(landOf(spiked, {"min_y=100", "max_y=164", "outliers=keep"}), 45, 9) == 164);
}

BOOST_AUTO_TEST_CASE(version_1_ignores_what_would_move_its_land)
{
    save(root / "land.wld", "2\n0\n0\n1\n0\n0\n");
    const std::string scale = R"(<GDALMetadata><Item sample="0" role="scale">2</Item></GDALMetadata>)";
    const std::string file = TiffPage(1, 2, 8, {"\x0a\x14"}).text(42112, scale).file();
    const Land first = landOf(file, {"range=metres"}, "heightmap@1");
    BOOST_TEST((groundAt(first, 0, 0) == 72 && first->bounds() == Area{{0, 0}, {0, 1}}));
    BOOST_TEST(!surfaceAt(first, 1, 0).ground.has_value());
    const Land second = landOf(file, {"range=metres"});
    BOOST_TEST((groundAt(second, 0, 0) == 102 && second->bounds() == Area{{0, 0}, {1, 1}}));

    const std::string coloured = TiffPage(1, 1, 8, {"\x0a\x50\x90"}).shorts(277, {3}).shorts(262, {2}).file();
    BOOST_TEST(groundAt(landOf(coloured, {"range=metres"}, "heightmap@1"), 0, 0) == 72);
    BOOST_TEST(groundAt(landOf(pngRow(1, 8, 4, {'\x0a', '\0'}), {"range=metres"}, "heightmap@1"), 0, 0) == 72);
    BOOST_TEST(groundAt(landOf(pngRow(1, 4, 0, "\x10"), {"range=metres"}, "heightmap@1"), 0, 0) == 62 + 17);
}

BOOST_AUTO_TEST_SUITE_END()
