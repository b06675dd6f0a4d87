// Tests what commands refuse to overwrite, and how the shards of a save fit together.

#include "formats/region_file.hpp"
#include "support/checks.hpp"
#include "support/files.hpp"
#include "support/process.hpp"

#include <QProcess>
#include <QTemporaryDir>
#include <boost/json.hpp>

using namespace terrane;
using namespace terrane::testing;

namespace {

namespace fs = std::filesystem;

struct OverwriteFixture : Scratch {
    const std::string smallBox = "--box=0,60,0,15,70,15", wideBox = "--box=-20,60,-20,530,70,20";
    fs::path flat = root / "flat";

    OverwriteFixture() { runJson({"new", flat, "--generator", "flat", "--seed", "1"}); }

    static Words exportArgs(const fs::path& world, const fs::path& target, const Words& more)
    {
        Words words{"export", world, target, "--format", "minecraft"};
        words.append_range(more);
        return words;
    }
    Words shard(const fs::path& target, const char* which, bool force = false) const
    {
        Words words = exportArgs(flat, target, {wideBox, "--shard", which});
        if (force)
            words.emplace_back("--force");
        return words;
    }

    void checkChangesNothing(const Words& arguments, std::string_view cause) const
    {
        const auto before = filesIn(root);
        checkRefusal(run(arguments), 1, cause);
        BOOST_TEST((filesIn(root) == before), cause);
    }

    /// Exports the flat world in one piece, under the same name in another folder.
    std::map<std::string, std::string> unsharded(const fs::path& target) const
    {
        const QTemporaryDir elsewhere;
        const fs::path whole = elsewhere.path().toStdString() / target.filename();
        runJson(exportArgs(flat, whole, {wideBox}));
        return filesIn(whole);
    }

    static void runAtOnce(const std::vector<Words>& commands)
    {
        std::vector<QProcess> processes(commands.size());
        for (const auto& [process, words] : std::views::zip(processes, commands))
            startProgram(process, terranePath(), words);
        for (QProcess& process : processes) {
            const Outcome outcome = finish(process);
            BOOST_TEST(outcome.status == 0, outcome.errors);
        }
    }
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(overwriting_suite, OverwriteFixture)

BOOST_AUTO_TEST_CASE(no_output_replaces_a_heightmap_or_a_part_of_any_world_by_any_name)
{
    savePlateau(root / "island.png", 70);
    runJson({"new", folder, "--generator", "heightmap", "--set", "file=" + (root / "island.png").string()});
    makeLink("island.png", root / "soft.png");
    fs::create_hard_link(root / "island.png", root / "hard.png");
    makeLink(folder, root / "alias");
    makeLink(folder / "world.sqlite-wal", root / "dangling.png");
    save(root / "letter.txt", "dear");
    const fs::path kept = *valueOrThrow(listFolder(folder / "assets")).begin() / "island.png";

    for (const auto& [target, cause] : {std::pair(root / "island.png", "land is made from"),
                                        {root / "soft.png", "land is made from"},
                                        {root / "hard.png", "land is made from"},
                                        {root / "alias/../island.png", "land is made from"},
                                        {root / "alias/world.sqlite", "the world itself"},
                                        {root / "dangling.png", "belongs to a world"},
                                        {kept, "belongs to a world"},
                                        {flat / "world.sqlite", "belongs to a world"}}) {
        if (isWindows && target.filename() == "dangling.png") // Wine hides such a link.
            continue;
        checkChangesNothing({"render", folder, "-o", target}, cause);
        checkChangesNothing({"map", folder, "-o", target, "--radius", "9"}, cause);
        checkChangesNothing({"export", folder, target, "--format", "png", "--force"}, cause);
        checkChangesNothing({"info", folder, "--trace", target}, cause);
    }
    checkChangesNothing({"plugin", "list", "--trace", flat / "world.sqlite"}, "belongs to a world");
    checkChangesNothing({"map", folder, "-o", root / "letter.txt", "--radius", "9"}, "is no PNG picture");
    checkChangesNothing({"info", folder, "--trace", root / "letter.txt"}, "is no trace");
    checkChangesNothing({"new", flat / "lod_cache/inner"}, "belongs to a world");

    for (int again = 0; again < 2; ++again)
        runJson({"map", folder, "-o", folder / "map", "--radius", "9", "--size", "8", "--trace", root / "trace"});
}

BOOST_AUTO_TEST_CASE(nothing_is_written_into_a_base_save_or_over_the_state_of_another)
{
    const fs::path home = root / "Home";
    runJson(exportArgs(flat, home, {smallBox}));
    fs::rename(home / "region", root / "other disk");
    makeLink(root / "other disk", home / "region");
    runJson({"new", folder, "--generator", "minecraft", "--set", "path=" + (home / "level.dat").string()});
    for (const fs::path& target : {home / "level.dat", home / "new.png", root / "other disk/r.0.0.mca"}) {
        checkChangesNothing({"map", folder, "-o", target, "--radius", "9"}, "never written");
        checkChangesNothing({"export", folder, target, "--format", "schem", "--force"}, "never written");
        checkChangesNothing({"info", folder, "--trace", target}, "never written");
    }
    checkChangesNothing({"recover", folder, home / "rescued"}, "never written");
    checkChangesNothing({"new", home / "world", "--generator", "minecraft", "--set", "path=" + home.string()},
                        "never written");
    checkChangesNothing({"export", flat, home / "level.dat", "--format", "schem", smallBox, "--force"},
                        "a part of the Minecraft save");
}

BOOST_AUTO_TEST_CASE(force_deletes_only_the_files_of_a_save)
{
    const fs::path played = root / "played";
    runJson(exportArgs(flat, played, {wideBox}));
    save(root / "thesis/region/europe.txt", "chapter one");
    save(root / "downloads/level.dat", contentsOf(played / "level.dat"));
    save(root / "downloads/taxes.ods", "figures");
    for (const char* documents : {"thesis", "downloads"})
        checkChangesNothing(exportArgs(flat, root / documents, {smallBox, "--force"}), "other things");

    for (const char* state : {"playerdata/1.dat", "DIM-1/region/r.0.0.mca", "data/raids.dat", "stats/1.json"})
        save(played / state, "old");
    const std::map<std::string, std::string> documents{
        {"notes.txt", "mine"}, {"region/plan.txt", "too"}, {"datapacks/pack/pack.mcmeta", "{}"}};
    for (const auto& [name, text] : documents)
        save(played / name, text);
    BOOST_TEST(
        mentions(serialize(runJson(exportArgs(flat, played, {smallBox, "--force"})).at("warnings")), "notes.txt"));
    auto left = filesIn(played);
    BOOST_TEST(left.erase("level.dat") + left.erase("region/r.0.0.mca") == 2U);
    BOOST_TEST((left == documents));

    runJson({"new", played / "nested", "--generator", "flat"});
    checkChangesNothing(exportArgs(flat, played, {smallBox, "--force"}), "holds the Terrane world");
}

BOOST_AUTO_TEST_CASE(shards_at_once_give_exactly_the_unsharded_save_also_over_a_played_one)
{
    const fs::path target = root / "save";
    runAtOnce({shard(target, "4/4"), shard(target, "2/4"), shard(target, "1/4"), shard(target, "3/4")});
    BOOST_TEST((filesIn(target) == unsharded(target)));

    save(target / "region/r.9.9.mca", "explored");
    save(target / "playerdata/1.dat", "inventory");
    runJson({"set", flat, "--set", "surface=sand"});
    checkChangesNothing(shard(target, "1/4"), "--force");
    const auto played = filesIn(target);
    BOOST_TEST(runJson(shard(target, "2/4", true)).at("shards_to_come") == 3);
    BOOST_TEST((filesIn(target) == played));
    runAtOnce({shard(target, "4/4", true), shard(target, "1/4", true), shard(target, "3/4", true)});
    BOOST_TEST((filesIn(target) == unsharded(target)));
    BOOST_TEST(std::ranges::none_of(valueOrThrow(listFolder(root)), isHidden));
}

BOOST_AUTO_TEST_CASE(shards_that_do_not_belong_together_are_refused)
{
    const fs::path target = root / "save";
    save(root / "documents/letter", "dear");
    checkChangesNothing(shard(root / "documents", "2/2", true), "other things");

    runJson(shard(target, "1/2"));
    checkChangesNothing(shard(target, "2/3"), "other options");
    for (const Words& change :
         {Words{"set", flat, "--seed", "2"}, {"edit", flat, "fill", smallBox, "--block", "sand"}}) {
        runJson(change);
        checkChangesNothing(shard(target, "2/2", true), "an earlier state");
        runJson({"undo", flat});
    }
    save(target / "session.lock", "played");
    checkChangesNothing(shard(target, "2/2", true), "has changed since");
    fs::remove(target / "session.lock");
    BOOST_TEST(runJson(shard(target, "2/2")).at("shards_to_come") == 0);
}

BOOST_AUTO_TEST_CASE(an_edited_oversized_chunk_is_the_same_in_shards)
{
    // Each region's first chunk gets a megabyte of noise in a tag of its own, which an edit keeps.
    const fs::path home = root / "Home";
    runJson(exportArgs(flat, home, {"--box=0,60,0,1551,70,15"}));
    SeededRandom rng(1);
    for (int x = 0; x < 4; ++x) {
        std::string buffer;
        std::string chunk(RegionFile(home / "region" / RegionFile::Position{x, 0}.fileName()).inflate(0, buffer));
        chunk.back() = '\7';
        chunk.append("\0\1n\0\x11\0\0", 7);
        std::generate_n(std::back_inserter(chunk), 0x110000, [&] { return static_cast<char>(rng.between(0, 255)); });
        std::vector<RegionFile::Record> records(RegionFile::slots);
        records[0] = RegionFile::recordOf(chunk + '\0');
        RegionFile::write(home / "region", {x, 0}, records);
    }
    runJson({"new", folder, "--generator", "minecraft", "--set", "path=" + home.string()});
    runJson({"edit", folder, "fill", "--box", "0,70,0,1551,70,0", "--block", "gold_block"});
    runJson(exportArgs(folder, root / "whole", {}));
    BOOST_TEST_REQUIRE((contentsOf(root / "whole/region/c.32.0.mcc").size() > 0x110000));
    BOOST_TEST((contentsOf(root / "whole/region/c.32.0.mcc") != contentsOf(home / "region/c.32.0.mcc")));
    for (const char* which : {"3/3", "2/3", "1/3"})
        runJson(exportArgs(folder, root / "parts", {"--shard", which}));
    BOOST_TEST((filesIn(root / "parts") == filesIn(root / "whole")));
}

BOOST_AUTO_TEST_CASE(a_slab_replaces_only_a_file_that_has_its_number)
{
    const auto slab = [&](const char* name, const char* shard) {
        return Words{"export", root / "flat", root / name, "--box=0,60,0,9,69,9", "--force", "--shard", shard};
    };
    runJson(slab("part.schem", "1/2"));
    const std::string north = contentsOf(root / "part.schem");
    checkRefusal(run(slab("part.schem", "2/2")), 1, "a file of its own");
    BOOST_TEST((contentsOf(root / "part.schem") == north));
    runJson(slab("part-02.schem", "2/2"));
    runJson(slab("part-02.schem", "2/2"));
    checkRefusal(run(slab("part-02.schem", "1/2")), 1, "a file of its own");
}

BOOST_AUTO_TEST_SUITE_END()
