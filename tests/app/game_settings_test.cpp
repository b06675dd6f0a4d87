// Tests how the commands treat a generator that makes the game's own land from a jar and data packs.

#include "formats/zip_archive.hpp"
#include "support/game_data.hpp"
#include "support/saves.hpp"
#include "world/copy.hpp"

using namespace terrane;
using namespace terrane::testing;

namespace {

namespace fs = std::filesystem;

struct GameWorldFixture : SaveExportFixture {
    fs::path home = root / "home";
    fs::path jar = saveJar(installedJar(home, "1.21.4"), 10);
    fs::path low = saveFolder(home / "низ, 1", packWithGround(20));
    fs::path high = saveZip(home / "high.zip", packWithGround(30));

    Outcome attemptCommand(Words words) const
    {
        words.append_range(Words{"--plugin-dir", packReaderFolder, "--json"});
        return run(words, {std::from_range, homeVariables(home)});
    }
    boost::json::value command(const Words& words) const
    {
        const Outcome outcome = attemptCommand(words);
        BOOST_TEST_REQUIRE(outcome.status == 0, outcome.errors);
        return boost::json::parse(outcome.output);
    }
    boost::json::value make(const Words& options = {}) const
    {
        Words words{"new", folder, "--generator", "pack_reader"};
        words.append_range(options);
        return command(words);
    }
    std::string setPacks(const std::string& text) const
    {
        return command({"set", folder, "--set", "packs=" + text})
            .at_pointer("/generator/settings/packs")
            .as_string()
            .c_str();
    }
    boost::json::value ground() const { return command({"ground", folder, "--at", "9,9"}).at("y"); }
    void edit() const { command({"edit", folder, "fill", "--box", "0,200,0,1,200,1", "--block", "glass"}); }
    bool hasChanged() const { return command({"info", folder}).at_pointer("/generator/changed").as_bool(); }
    Export save(const Words& options = {}, fs::path target = {})
    {
        target = target.empty() ? unusedPath() : target;
        Words words{"export", folder, target, "--format", "minecraft", "--box", "3,0,3,9,9,9"};
        words.append_range(options);
        return {target, command(words)};
    }
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(game_settings_suite, GameWorldFixture)

BOOST_AUTO_TEST_CASE(the_installed_game_is_pinned_and_never_copied)
{
    const boost::json::value made = make();
    BOOST_TEST(made.at_pointer("/generator/settings/game").as_string() == jar.string());
    BOOST_TEST(made.at("height") == (boost::json::value{-128, 447}));
    edit();
    saveJar(installedJar(home, "1.21.5"), 11);
    BOOST_TEST((ground() == 10 && !hasChanged() && !exists(folder / "assets")));
    command({"set", folder, "--set", "game="});
    BOOST_TEST((ground() == 11 && hasChanged()));
}

BOOST_AUTO_TEST_CASE(a_missing_game_is_named_or_found_where_this_machine_has_that_release)
{
    make();
    home = root / "another home";
    fs::remove(jar);
    saveJar(installedJar(home, "1.21.5"), 11);
    checkRefusal(attemptCommand({"ground", folder, "--at", "0,0"}), 1, "Minecraft is not at " + jar.string());
    saveJar(home / (isWindows ? "AppData/Roaming" : ".local/share") /
                "PrismLauncher/libraries/com/mojang/minecraft/1.21.4/client.jar",
            10);
    BOOST_TEST(ground() == 10);

    home = root / "empty home";
    checkRefusal(attemptCommand({"new", root / "other", "--generator", "pack_reader"}), 1,
                 "no installed game was found");
    BOOST_TEST(!exists(root / "other"));
}

BOOST_AUTO_TEST_CASE(packs_are_listed_in_any_usual_way_and_later_ones_cover_earlier)
{
    const std::string both = low.string() + '\n' + high.string();
    const boost::json::value made =
        make({"--set", "packs=~/низ, 1/", "--set", "packs=" + fs::proximate(high).string()});
    BOOST_TEST((made.at_pointer("/generator/settings/packs").as_string() == both && ground() == 30));
    for (const char* separator : {":", ";", ",", ", ", "\n"})
        BOOST_TEST(setPacks(low.string() + separator + high.string()) == both);
    setPacks(high.string() + ',' + (low / "pack.mcmeta").string());
    BOOST_TEST(ground() == 20);
    checkRefusal(attemptCommand({"set", folder, "--set", "packs=~/high.zip,~/none"}), 1,
                 "there is no pack at " + (home / "none").string());
    BOOST_TEST((setPacks("").empty() && ground() == 10));
}

BOOST_AUTO_TEST_CASE(a_text_seed_means_what_it_does_in_the_game)
{
    BOOST_TEST(make({"--seed", " Glacier "}).at("seed") == 1772835215);
    // The second is too large for a long, and the third needs two units of UTF-16.
    for (const auto& [text, seed] : {std::pair("-9223372036854775808", std::numeric_limits<std::int64_t>::min()),
                                     {"9223372036854775808", -1773151197},
                                     {"😀", 1772899}})
        BOOST_TEST(command({"set", folder, std::string("--seed=") + text}).at("seed") == seed);
    BOOST_TEST(command({"set", folder, "--generator", "flat", "--seed", "Glacier"}).at("seed") ==
               seedFromText("Glacier"));
}

BOOST_AUTO_TEST_CASE(only_data_that_shapes_the_land_counts_as_a_change_under_the_edits)
{
    make({"--set", "packs=" + low.string()});
    edit();
    testing::save(low / "data/example/notes.txt", "It shapes nothing.");
    BOOST_TEST(!hasChanged());
    testing::save(low / groundFile, "21");
    BOOST_TEST((hasChanged() && ground() == 21));
}

BOOST_AUTO_TEST_CASE(a_world_and_its_copy_keep_the_packs_that_their_edits_were_made_on)
{
    testing::save(low / "private.txt", "It is no part of the pack.");
    make({"--set", "packs=" + high.string(), "--set", "packs=" + low.string()});
    testing::save(low / groundFile, "21");
    edit();
    testing::save(low / groundFile, "22");
    edit();
    fs::remove_all(low);
    fs::remove(high);
    const fs::path copy = root / "copy";
    valueOrThrow(copyWorld(*valueOrThrow(WorldReader::open(folder, WorldReader::View::Snapshot)), copy, {}));
    fs::remove_all(std::exchange(folder, copy));
    BOOST_TEST((ground() == 21 && !hasChanged()));
    BOOST_TEST(
        mentions(serialize(command({"info", folder}).at("warnings")), "is gone, so the world's copy of it is used"));
    for (const auto& [name, bytes] : filesIn(folder / "assets"))
        BOOST_TEST(!bytes.contains("private.txt"), name);
}

BOOST_AUTO_TEST_CASE(the_check_holds_a_far_view_to_its_tolerance)
{
    BOOST_TEST(command({"plugin", "check", "pack_reader", "--set", "far_error=2"}).at("ok") == true);
    const Outcome outcome = attemptCommand({"plugin", "check", "pack_reader", "--set", "far_error=3"});
    BOOST_TEST((outcome.status == 1 && mentions(outcome.errors, "more than its tolerance of 2 m")));
}

BOOST_AUTO_TEST_CASE(the_profile_has_the_times_that_a_generator_measures_itself)
{
    const boost::json::value profile = command({"plugin", "profile", "pack_reader", "--seconds", "1"});
    BOOST_TEST(profile.at_pointer("/functions/0/name") == "minecraft:ground");
}

BOOST_AUTO_TEST_CASE(a_field_is_found_without_its_namespace_and_a_misspelt_one_gets_a_suggestion)
{
    make();
    const auto mapOf = [&](const std::string& field) {
        return attemptCommand({"map", folder, "-o", root / "map.png", "--size", "16", "--radius", "9", "--no-legend",
                               "--show", "field:" + field});
    };
    BOOST_TEST((mapOf("noise/ridge_2999").status == 0 && mapOf("noise/minecraft:ridge_7").status == 0));
    checkRefusal(mapOf("noise/rigde_77"), 1, "the nearest of its 3000 is noise/ridge_77");
}

BOOST_AUTO_TEST_CASE(an_export_has_the_seed_the_packs_the_height_and_the_biomes_in_whole_chunks)
{
    testing::save(low / "data/minecraft/worldgen/world_preset/normal.json",
                  R"({"dimensions": {"overworld": {"type": "example:tall",
        "generator": {"type": "minecraft:noise", "settings": "example:moors", "range": [0, 0.5]}}}})");
    make({"--seed", "-77", "--set", "packs=" + low.string(), "--set", "packs=" + high.string()});
    const Export made = save();
    BOOST_TEST((made.report.at("release") == "1.21.4" && made.warnings() == "[]"), made.warnings());
    BOOST_TEST(
        holdsNbt(made.level(), R"({DataVersion:4189,DataPacks:{Enabled:["vanilla","file/низ, 1.zip","file/high.zip"]},
        WorldGenSettings:{seed:-77L,dimensions:{"minecraft:the_end":{type:"minecraft:the_end"},
        "minecraft:overworld":{type:"example:tall",generator:{settings:"example:moors",range:[0d,0.5d]}}}}})"));
    const nbt::Value chunk = made.chunk();
    BOOST_TEST((holdsNbt(chunk, "{DataVersion:4189,yPos:-8}") && !chunk["blending_data"]));
    BOOST_TEST_REQUIRE(chunk["sections"].items().size() == 36U);
    BOOST_TEST(
        holdsNbt(chunk["sections"].items().front(),
                 R"({Y:-8b,biomes:{palette:["example:moor"]},block_states:{palette:[{Name:"minecraft:stone"}]}})"));
    BOOST_TEST(filesIn(made.path / "datapacks").size() == 2U);

    // The copies make the same land, and a pack that has left the list is not left for the game to enable.
    fs::copy_file(made.path / "datapacks/низ, 1.zip", root / "again.zip");
    setPacks((root / "again.zip").string());
    BOOST_TEST(ground() == 20);
    setPacks(high.string());
    BOOST_TEST(holdsNbt(save({"--force"}, made.path).level(),
                        R"({DataPacks:{Enabled:["vanilla","file/high.zip"],Disabled:["file/низ, 1.zip"]}})"));
    BOOST_TEST(mentions(save({"--release", "1.21"}).warnings(), "the land is that of Minecraft 1.21.4"));
}

BOOST_AUTO_TEST_CASE(an_exported_pack_has_names_that_the_game_reads_and_another_format_is_named)
{
    saveFolder(root / "old", {{"Pack.mcmeta", R"({"pack": {"pack_format": 15, "supported_formats": [9, 18]}})"},
                              {"Data/Example/Tags/Block/Soil.json", "{}"}});
    make({"--set", "packs=" + (root / "old").string()});
    const Export made = save();
    BOOST_TEST(mentions(made.warnings(), "is for the format 9 to 18, and the game's is 61"));
    const ZipArchive copy(made.path / "datapacks/old.zip");
    BOOST_TEST(joined(copy.entries() | std::views::transform(&ZipArchive::Entry::name)) ==
               "data/example/tags/block/soil.json, pack.mcmeta");
}

BOOST_AUTO_TEST_CASE(an_export_goes_in_its_dimensions_folder)
{
    make({"--set", "dimension=nether"});
    const Export nether = save();
    BOOST_TEST(holdsNbt(readChunk(nether.path / "DIM-1/region/r.0.0.mca"), "{yPos:0}"));
    BOOST_TEST(mentions(nether.warnings(), "/execute in minecraft:the_nether run tp @s"));
    testing::save(low / "data/example/dimension/moons/io.json", "{}");
    command({"set", folder, "--set", "dimension=moons/io", "--set", "packs=" + low.string()});
    BOOST_TEST(exists(save().path / "dimensions/example/moons/io/region/r.0.0.mca"));
    command({"set", folder, "--seed", "5", "--set", "dimension=end", "--set",
             "game=" + saveJar(root / "new.jar", 10, 4903).string()});
    const Export end = save();
    BOOST_TEST(exists(end.path / "dimensions/minecraft/the_end/region/r.0.0.mca"));
    BOOST_TEST(
        holdsNbt(readNbtFile(end.path / "data/minecraft/world_gen_settings.dat"), "{data:{seed:5L},DataVersion:4903}"));
}

BOOST_AUTO_TEST_SUITE_END()
