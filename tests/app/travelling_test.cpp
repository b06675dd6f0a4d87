// Tests worlds that are moved, or whose files and generators change.

#include "support/checks.hpp"
#include "support/files.hpp"
#include "support/process.hpp"
#include "world/assets.hpp"
#include "world/copy.hpp"
#include "world/documents.hpp"
#include "world/spare_packs.hpp"

#include <boost/json.hpp>

using namespace terrane;
using namespace terrane::testing;

namespace {

namespace fs = std::filesystem;

struct MovedWorldFixture : Scratch {
    fs::path picture = root / "art/my isle.png";

    void makeIsland()
    {
        savePlateau(picture, 70);
        // No plant grows on snow, so the ground is the top block with any seed.
        Words words{"new", folder, "--generator", "heightmap", "--set=snow_line=0"};
        for (const std::string& setting : plateauSettings(picture))
            words.emplace_back("--set=" + setting);
        runJson(words);
    }
    void moveTo(const fs::path& place)
    {
        fs::create_directories(place.parent_path());
        fs::rename(std::exchange(folder, place), place);
    }
    /// Downgrades the world to format 1. The history's recipes must have no assets.
    void makeFormat1() const
    {
        Database(folder / Store::fileName, Database::Access::Write)
            .runScript("DROP TABLE checksums; PRAGMA user_version = 1");
    }

    boost::json::value ground() const { return runJson({"ground", folder, "--at", "9,9"}).at("y"); }
    void edit() const { runJson({"edit", folder, "fill", "--box", "0,200,0,1,200,1", "--block", "glass"}); }
    bool hasChanged() const { return runJson({"info", folder}).at_pointer("/generator/changed").as_bool(); }
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(travelling_suite, MovedWorldFixture)

BOOST_AUTO_TEST_CASE(a_world_its_copy_and_its_recovery_open_on_the_same_land_without_the_original)
{
    makeIsland();
    edit();
    moveTo(root / "far/away");
    savePlateau(picture, 20); // On the other machine, that path holds something else.
    BOOST_TEST((ground() == 70 && !hasChanged()));
    fs::remove_all(root / "art");
    runJson({"set", folder, "--set", "file=" + picture.string(), "--set", "snow_line=2"});
    valueOrThrow(copyWorld(*valueOrThrow(WorldReader::open(folder, WorldReader::View::Snapshot)), root / "copy"));
    BOOST_TEST(runJson({"recover", folder, root / "recovered"}).at("losses").as_array().empty());
    for (const fs::path& world : {fs::path(folder), root / "copy", root / "recovered"}) {
        folder = world;
        BOOST_TEST((ground() == 70 && !hasChanged() && runJson({"check", folder}).at("ok") == true));
    }

    const fs::path kept = *valueOrThrow(listFolder(folder / "assets")).begin() / picture.filename();
    savePlateau(kept, 71);
    checkRefusal(run({"ground", folder, "--at", "9,9"}), 1, "copy of my isle.png is damaged");
    checkRefusal(run({"check", folder}), 1, "copy of my isle.png is damaged");
}

BOOST_AUTO_TEST_CASE(a_copy_is_found_under_the_name_that_it_was_stored_with, *onlyOnLinux("Windows has no such name"))
{
    savePlateau(picture, 70);
    Recipe recipe = recipeOf("flat");
    Asset& stored = recipe.assets["file"] = assetOf(picture);
    stored.name = "what?.png";
    save(AssetFolder(folder).pathOf(stored), contentsOf(picture));
    BOOST_TEST(AssetFolder(folder).holds(parseRecipe(toDocument(recipe)).assets.at("file")));

    const fs::path spare = SparePacks(folder).pathOf("/packs/what?").replace_filename("what?.zip");
    save(spare, "a pack");
    BOOST_TEST(SparePacks(folder).pathOf("/packs/what?") == spare);
}

BOOST_AUTO_TEST_CASE(an_original_that_is_saved_again_is_followed_and_can_be_undone)
{
    makeIsland();
    edit();
    savePlateau(picture, 90);
    BOOST_TEST(mentions(serialize(runJson({"ground", folder, "--at", "9,9"})), "my isle.png has changed"));
    BOOST_TEST((ground() == 90 && hasChanged()));
    runJson({"undo", folder});
    BOOST_TEST((ground() == 70 && !hasChanged() && stateAt({0, 200, 0}) == "minecraft:glass"));
    runJson({"redo", folder});
    save(picture, "\x89PNG, half written");
    edit();
    BOOST_TEST(ground() == 90);

    // A version that no step needs is deleted, and a user's own file stays.
    save(folder / "assets/mine.txt", "mine");
    fs::remove(picture);
    runJson({"undo", folder, "--steps", "2"});
    BOOST_TEST(filesIn(folder / "assets").size() == 3U);
    edit();
    BOOST_TEST((filesIn(folder / "assets").size() == 2U && ground() == 70));
}

BOOST_AUTO_TEST_CASE(a_changed_original_keeps_the_redo_steps_until_the_user_edits)
{
    makeIsland();
    edit();
    runJson({"undo", folder});
    savePlateau(picture, 90);
    checkRefusal(run({"layer", folder, "hide", "typo"}), 1, "typo");
    runJson({"set", folder, "--spawn", "5,5"});
    runJson({"edit", folder, "replace", "--box", "0,200,0,1,200,1", "--from", "sand", "--block", "glass"});
    BOOST_TEST(runJson({"info", folder}).at("redo_steps") == 1);

    const Words paving{"edit", folder, "replace", "--box=9,90,9,9,95,9", "--from=air", "--block=glass"};
    BOOST_TEST(runJson(paving).at("changed") == 5);
    BOOST_TEST(runJson({"undo", folder}).at("undo_steps") == 1);
    BOOST_TEST(ground() == 90);
}

BOOST_AUTO_TEST_CASE(a_file_that_is_revised_beside_a_moved_world_is_reported_until_it_is_chosen_again)
{
    makeIsland();
    moveTo(root / "job" / folder.filename());
    fs::rename(root / "art", root / "job/art");
    picture = root / "job/art" / picture.filename();
    savePlateau(picture, 90);
    const auto exported = runJson({"export", folder, root / "isle.schem"});
    BOOST_TEST(mentions(serialize(exported.at("warnings")), "my isle.png differs from the world's copy"));
    BOOST_TEST(ground() == 70);
    runJson({"set", folder, "--set", "file=" + picture.string()});
    BOOST_TEST((ground() == 90 && !runJson({"info", folder}).as_object().contains("warnings")));
}

BOOST_AUTO_TEST_CASE(an_original_that_moves_with_its_world_is_still_followed)
{
    makeIsland();
    fs::rename(picture, folder / "inside.png");
    runJson({"set", folder, "--set", "file=" + (folder / "inside.png").string()});
    moveTo(root / "elsewhere");
    savePlateau(folder / "inside.png", 90);
    BOOST_TEST(ground() == 90);
}

BOOST_AUTO_TEST_CASE(format_1_finds_its_moved_heightmap_and_keeps_those_of_its_history_once_it_is_written)
{
    const auto onFile = [](const fs::path& file) {
        Recipe recipe = recipeOf("heightmap", 1, plateauSettings(file));
        recipe.assets.clear();
        recipe.locations.clear();
        return recipe;
    };
    savePlateau(picture, 70);
    {
        World world = valueOrThrow(World::create(folder, onFile(picture)));
        savePlateau(folder / "maps/inside.png", 90);
        valueOrThrow(
            world.perform("Change", [&](Action& action) { action.setRecipe(onFile(folder / "maps/inside.png")); }));
    }
    makeFormat1();
    moveTo(root / "elsewhere");
    const auto before = filesIn(folder);
    BOOST_TEST((ground() == 90 && filesIn(folder) == before));

    edit();
    fs::remove_all(folder / "maps");
    fs::remove(picture);
    BOOST_TEST((ground() == 90 && runJson({"info", folder}).at("undo_steps") == 2));
    runJson({"undo", folder, "--steps", "2"});
    BOOST_TEST((ground() == 70 && runJson({"check", folder}).at("ok") == true));
}

BOOST_AUTO_TEST_CASE(a_base_save_is_found_beside_its_moved_world_and_relinking_serves_the_history_too)
{
    runJson({"new", root / "flat", "--generator", "flat"});
    fs::create_directories(root / "job/saves");
    const Words exporting{
        "export", root / "flat", root / "job/saves/Home", "--format=minecraft", "--box=0,0,0,15,99,15", "--force"};
    runJson(exporting);
    runJson({"new", folder = root / "job/world", "--generator", "minecraft", "--set",
             "path=" + (root / "job/saves/Home").string()});
    edit();
    runJson({"set", root / "flat", "--set", "ground=50"});
    runJson(exporting);
    BOOST_TEST(hasChanged());
    runJson({"set", folder, "--accept-generator"});

    fs::copy(root / "job", root / "moved", fs::copy_options::recursive);
    fs::remove_all(root / "job");
    folder = root / "moved/world";
    BOOST_TEST((ground() == 50 && !hasChanged()));
    checkRefusal(run({"map", folder, "-o", root / "moved/saves/Home/a.png", "--radius", "9"}), 1, "never written");

    fs::rename(root / "moved/saves/Home", root / "Renamed");
    checkRefusal(run({"ground", folder, "--at", "9,9"}), 1, "there is no such folder");
    BOOST_TEST(mentions(serialize(runJson({"check", folder}).at("warnings")), "there is no such folder"));
    runJson({"set", folder, "--set", "path=" + (root / "Renamed").string()});
    runJson({"undo", folder, "--steps", "2"});
    BOOST_TEST(ground() == 50);
}

BOOST_AUTO_TEST_CASE(changing_generator_and_back_restores_its_settings_and_one_without_its_file_says_so)
{
    makeIsland();
    runJson({"set", folder, "--generator", "flat", "--set", "ground=5"});
    fs::remove(picture);
    BOOST_TEST(!runJson({"set", folder, "--generator", "heightmap"}).as_object().contains("warnings"));
    BOOST_TEST(ground() == 70);
    runJson({"set", folder, "--generator", "flat"});
    BOOST_TEST(ground() == 5);
    BOOST_TEST(
        mentions(serialize(runJson({"set", folder, "--generator", "minecraft"}).at("warnings")), "no land until"));
}

BOOST_AUTO_TEST_CASE(another_build_under_the_edits_is_reported_until_it_is_undone_or_accepted)
{
    const fs::path script = hostPaths().userPlugins / "travelled.lua";
    const auto saveBuild = [&](int level) {
        save(script,
             std::format("return {{ id = 'travelled', create = function(world) local sand = world:block('sand') "
                         "return function(tile) tile:layers(0, {}, sand) end end }}",
                         level));
    };
    saveBuild(1);
    runJson({"new", folder, "--generator", "travelled"});
    saveBuild(2);
    BOOST_TEST(!hasChanged());
    edit();
    saveBuild(3);
    BOOST_TEST(hasChanged());
    const auto checked = runJson({"check", folder});
    BOOST_TEST((checked.at("ok") == true && mentions(serialize(checked), "made on another build")));
    const auto exported = runJson({"export", folder, root / "part.schem", "--box=0,0,0,9,9,9"});
    BOOST_TEST(mentions(serialize(exported.at("warnings")), "made on another build"));
    saveBuild(2);
    BOOST_TEST(!hasChanged());
    saveBuild(3);
    edit();
    BOOST_TEST(hasChanged());
    runJson({"set", folder, "--accept-generator"});
    BOOST_TEST(!hasChanged());
    fs::remove(script);
}

BOOST_AUTO_TEST_SUITE_END()
