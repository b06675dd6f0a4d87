// Tests the land that a save shows where it has not been explored, with a small game and pack of our own.

#include "support/game_data.hpp"
#include "support/saves.hpp"

using namespace terrane;
using namespace terrane::testing;

namespace {

namespace fs = std::filesystem;

/// Its ground is at y = 40, and its top ten layers are a mix that depends on the seed.
FileSet moorPack()
{
    FileSet files = packWithGround(0);
    files["data/example/worldgen/biome/moor.json"] =
        R"({"temperature": 0.5, "downfall": 0.5, "has_precipitation": false, "effects": {}, "carvers": [], "features": []})";
    files["data/minecraft/worldgen/noise/surface.json"] = R"({"firstOctave": -3, "amplitudes": [1]})";
    files["data/example/dimension_type/low.json"] = R"({"min_y": -16, "height": 128})";
    files["data/example/worldgen/noise_settings/moor.json"] =
        R"({"default_block": {"Name": "stone"}, "default_fluid": {"Name": "water"},
        "sea_level": 0, "noise": {"min_y": -16, "height": 128, "size_horizontal": 1, "size_vertical": 2},
        "surface_rule": {"type": "condition", "then_run": {"type": "block", "result_state": {"Name": "tuff"}},
            "if_true": {"type": "vertical_gradient", "random_name": "example:mix", "true_at_and_below": {"absolute": 30}, "false_at_and_above": {"absolute": 41}}},
        "noise_router": {"temperature": 0, "vegetation": 0, "continents": 0, "erosion": 0, "depth": 0, "ridges": 0, "initial_density_without_jaggedness": 0,
            "final_density": {"type": "y_clamped_gradient", "from_y": 40, "to_y": 41, "from_value": 1, "to_value": -1}}})";
    files["data/minecraft/worldgen/world_preset/normal.json"] =
        R"({"dimensions": {"minecraft:overworld": {"type": "example:low",
        "generator": {"type": "noise", "settings": "example:moor", "biome_source": {"type": "fixed", "biome": "example:moor"}}}}})";
    return files;
}

/// The save is an export of one chunk, which has a glass block at 1,41,1.
struct UnexploredFixture : SaveExportFixture {
    fs::path home = root / "home";
    fs::path jar = saveJar(installedJar(home, "1.21.4"), 0);
    std::string original = newWorld({"--generator", "datapack", "--set", "game=" + jar.string(), "--set",
                                     "packs=" + saveFolder(root / "moor", moorPack()).string()});
    fs::path explored;
    std::string world;

    UnexploredFixture()
    {
        runJson({"set", original, "--seed", "-4000000000000000077"});
        runJson({"edit", original, "fill", "--box", "1,41,1,1,41,1", "--block", "glass"});
        explored = exported(original, {"--box", "0,0,0,15,0,15"}).path;
        world = worldOn(explored);
    }

    Outcome showUnexplored() const
    {
        return run({"set", world, "--set", "unexplored=true"}, {std::from_range, homeVariables(home)});
    }
    static boost::json::value groundIn(const std::string& land, const char* place)
    {
        return runJson({"ground", land, "--at", place});
    }
};

constexpr const char* around = "-20,-16,-20,40,111,40";

} // namespace

BOOST_FIXTURE_TEST_SUITE(unexplored_land_suite, UnexploredFixture)

BOOST_AUTO_TEST_CASE(an_exported_save_goes_on_with_the_same_land_from_its_own_seed_and_packs)
{
    BOOST_TEST(stateIn(world, "20,20,20") == "air");
    saveJar(installedJar(home, "1.21.5"), 0, 4325);
    const Outcome shown = showUnexplored();
    BOOST_TEST_REQUIRE((shown.status == 0 && shown.errors.empty()), shown.errors);
    BOOST_TEST(runJson({"info", world}).at_pointer("/generator/settings/game").as_string() == jar.string());
    BOOST_TEST(blocksIn(world, around) == blocksIn(original, around));
    for (const char* place : {"5,5", "500,500"})
        BOOST_TEST(groundIn(world, place).at("biome") == "example:moor");
    runJson({"set", original, "--seed", "2"});
    BOOST_TEST(blocksIn(world, around) != blocksIn(original, around));

    const auto generator =
        start(recipeOf("minecraft", 1, {"path=" + explored.string(), "unexplored=true", "game=" + jar.string()}));
    const Tile far = valueOrThrow(generator->tile({{0, 0}, 4, true}));
    const auto biomeAt = [&](int x) { return generator->biomes()[far.surfaces[pillarAt(x, 0)].biome].id; };
    BOOST_TEST((far.surfaces[pillarAt(3, 0)].ground == 40 && far.surfaces[pillarAt(4, 0)].ground == 40));
    BOOST_TEST((biomeAt(3) == "example:moor" && biomeAt(4) == "example:moor"));
}

BOOST_AUTO_TEST_CASE(edits_on_unexplored_land_are_exported_with_that_land)
{
    BOOST_TEST_REQUIRE(showUnexplored().status == 0);
    runJson({"edit", world, "fill", "--box", "20,41,4,20,41,4", "--block", "bricks"});
    runJson({"edit", world, "raise", "--at", "-3000,5000", "--radius", "20", "--by", "12"});
    const Export copy = exported(world);
    BOOST_TEST(mentions(copy.warnings(), "unexplored chunks with edits are written with the land"));
    BOOST_TEST(copy.chunk().payload() == readChunk(explored / "region/r.0.0.mca").payload());
    BOOST_TEST((holdsNbt(copy.chunk("region", 1), R"({Status:"minecraft:full",yPos:-1})") && !copy.chunk("region", 2)));
    BOOST_TEST(holdsNbt(copy.chunk("region", 1)["sections"].items().at(0), R"({biomes:{palette:["example:moor"]}})"));

    const std::string reopened = worldOn(copy.path);
    for (const char* box : {"16,-16,0,31,111,15", "-3010,-16,4990,-2990,111,5010"})
        BOOST_TEST(blocksIn(reopened, box) == blocksIn(world, box));
    BOOST_TEST(groundIn(reopened, "-3000,5000").at("y").as_int64() > 48);
}

BOOST_AUTO_TEST_CASE(what_the_unexplored_land_lacks_is_named)
{
    home = root / "empty home";
    checkRefusal(showUnexplored(), 1, "it needs Minecraft");
    writeLevelDat(explored, 4189);
    checkRefusal(showUnexplored(), 1, "the save states no seed");
}

BOOST_AUTO_TEST_SUITE_END()
