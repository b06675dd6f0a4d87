// Tests import, export and the generators that read files, through the command line.

#include "formats/anvil_chunk.hpp"

#include "formats/images/png.hpp"
#include "formats/save_folder.hpp"
#include "support/process.hpp"
#include "support/samples.hpp"

#include <QProcess>
#include <boost/json.hpp>

using namespace terrane;
using namespace terrane::testing;

namespace {

struct TransferFixture : Scratch {
    int worlds = 0;

    std::string newWorld(const Words& options)
    {
        const std::string world = (root / std::format("world {}", ++worlds)).string();
        Words words{"new", world, "--seed", "1"};
        words.append_range(options);
        runJson(words);
        return world;
    }
    std::string worldOn(const std::filesystem::path& save, const char* unfinished = "false")
    {
        return newWorld({"--generator", "minecraft", "--set", "path=" + save.string(), "--set",
                         std::string("unfinished=") + unfinished});
    }
    std::string worldWith(const Word& file, const std::string& corner = "0,0,0")
    {
        const std::string world = newWorld({"--generator", "void"});
        runJson({"import", world, file, "--at", corner});
        return world;
    }
    /// Makes a save that holds only the given region.
    std::filesystem::path saveOf(const std::filesystem::path& region)
    {
        const std::filesystem::path made = root / std::format("save {}", ++worlds);
        save(made / "region" / region.filename(), contentsOf(region));
        return made;
    }

    static boost::json::value countIn(const std::string& world, const std::string& box)
    {
        boost::json::value counts = runJson({"count", world, "--box", box});
        counts.as_object().erase("biomes"); // An import brings blocks, and leaves the land's biomes.
        return counts;
    }
    static std::string warningsOf(const Words& words) { return serialize(runJson(words).at("warnings")); }

    static void writeRamp(const std::filesystem::path& file, int bump)
    {
        int row = 0;
        writeGreyPng(file, 1024, 64, [&](std::span<std::uint16_t> samples) {
            for (int x = 0; x < 1024; ++x)
                samples[x] = static_cast<std::uint16_t>(20'000 + x + (x == 900 && row == 30 ? bump : 0));
            ++row;
        });
    }
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(transfer_suite, TransferFixture)

BOOST_AUTO_TEST_CASE(land_and_edits_come_back_from_each_format_unmirrored)
{
    const std::string box = "-37,20,-150,270,150,-100";
    const std::string land = newWorld({});
    runJson({"edit", land, "fill", "--box", "-37,20,-150,-30,150,-149", "--block", "oak_stairs[facing=east]"});
    const std::string persistent = newWorld({});
    runJson({"edit", persistent, "fill", "--box", "-37,20,-150,-30,150,-149", "--block", "oak_stairs[facing=east]"});
    for (const std::string leaves : {"oak_leaves", "birch_leaves", "spruce_leaves"})
        runJson(
            {"edit", persistent, "replace", "--box", box, "--from", leaves, "--block", leaves + "[persistent=true]"});
    for (const char* format : {"schem", "schem3"}) {
        runJson({"export", land, root / format, "--format", format, "--box", box});
        BOOST_TEST(countIn(worldWith(root / format, "-37,20,-150"), box) == countIn(persistent, box));
    }
    for (const auto& [name, mix] : {std::pair("wide.VOX", "color:#ff9900, color:#123456, air, air"),
                                    {"nodes.mts", "default:wood, stairs:stair_wood[param2=3], air"}}) {
        const std::string built = newWorld({"--generator", "void"});
        runJson({"edit", built, "fill", "--box", "-37,20,-150,270,300,-140", "--block", mix});
        runJson({"export", built, root / name, "--box", "-40,0,-155,280,310,-100"});
        BOOST_TEST(countIn(worldWith(root / name, "-37,20,-150"), "-37,20,-150,270,300,-140") ==
                   countIn(built, "-37,20,-150,270,300,-140"));
    }

    runJson({"export", land, root / "save", "--format", "minecraft", "--box", box, "--border"});
    const std::string back = worldOn(root / "save");
    const auto counted = countIn(land, box);
    const auto blocks = countIn(back, "-600,-64,-600,600,319,0").at("blocks").as_object();
    BOOST_TEST(blocks.size() == counted.at("blocks").as_object().size());
    for (const auto& [state, voxels] : counted.at("blocks").as_object())
        BOOST_TEST(blocks.at(std::string(state) + (state.ends_with("_leaves") ? "[persistent=true]" : "")) == voxels);
    BOOST_TEST(runJson({"ground", back, "--at", "102,-110"}) == runJson({"ground", land, "--at", "102,-110"}));
}

BOOST_AUTO_TEST_CASE(every_state_survives_import_another_generator_and_export, *needsSamples())
{
    for (const char* file :
         {"schem/full-blocks-1.20.2.schem", "litematic/full-blocks-1.13.2.litematic", "litematic/island.litematic"}) {
        BOOST_TEST_INFO_SCOPE(file);
        const std::string box = "0,200,0,319,290,319";
        const std::string world = worldWith(sample(file), "0,200,0");
        const auto before = countIn(world, box);
        const auto inspected = runJson({"inspect", sample(file)});
        BOOST_TEST(before.at("block_entities") == inspected.at("block_entities"));
        BOOST_TEST(before.at("blocks").as_object().size() == inspected.at("distinct_states"));
        runJson({"set", world, "--generator", "flat"});
        for (const char* format : {"schem", "schem3"}) {
            BOOST_TEST(warningsOf({"export", world, root / "out", "--format", format, "--box", box, "--force"}) ==
                       "[]");
            BOOST_TEST(runJson({"inspect", root / "out"}).at("data_version") == inspected.at("data_version"));
            BOOST_TEST(countIn(worldWith(root / "out", "0,200,0"), box) == before);
        }
    }
}

BOOST_AUTO_TEST_CASE(old_names_are_converted_for_a_save_and_old_chests_keep_their_data_version, *needsSamples())
{
    const std::string box = "0,0,0,319,0,319";
    runJson({"export", worldWith(sample("schem/full-blocks-1.20.2.schem")), root / "save", "--format", "minecraft",
             "--box", box});
    const auto counted = countIn(worldOn(root / "save"), box);
    BOOST_TEST(counted.at("blocks").as_object().size() == 24272U);
    BOOST_TEST(counted.at("block_entities") == 3389);
    BOOST_TEST(runJson({"inspect", root / "save/region/r.0.0.mca"}).at("data_version") == 3578);

    const std::string old = worldWith(sample("litematic/full-blocks-1.13.2.litematic"));
    BOOST_TEST(warningsOf({"export", old, root / "old", "--format", "minecraft", "--box", box}) == "[]");
    BOOST_TEST(runJson({"inspect", root / "old/region/r.0.0.mca"}).at("data_version") == 2860);
    const std::string blocks = serialize(countIn(worldOn(root / "old"), box).at("blocks"));
    BOOST_TEST((blocks.contains(":dirt_path") && blocks.contains(":oak_sign") && !blocks.contains(":grass_path") &&
                !blocks.contains(":sign[")));
}

BOOST_AUTO_TEST_CASE(an_import_turns_about_its_corner_and_can_be_anchored, *needsSamples())
{
    const std::string world = newWorld({"--generator", "flat"});
    const std::string house = sample("schem/helicopter.schem");
    checkRefusal(run({"import", world, house, "--at", "0,316,0"}), 1, "outside the world");
    checkRefusal(run({"import", world, sample("vox/teardown.vox"), "--at", "0,64,0"}), 1, "Teardown");
    BOOST_TEST(runJson({"info", world}).at("undo_steps") == 0);
    BOOST_TEST(runJson({"import", world, house, "--at", "5,64,7", "--rotate", "90", "--anchor"}).at("changed") ==
               13 * 6 * 9);
    runJson({"set", world, "--set", "ground=73"});
    BOOST_TEST(countIn(world, "5,74,7,13,79,19").at("non_air") == 107);
}

BOOST_AUTO_TEST_CASE(the_minecraft_generator_gives_the_answers_of_the_manifest, *needsSamples())
{
    for (const ManifestRow& row : manifestRows({"mca"})) {
        if (row.at("min_xyz").empty())
            continue;
        BOOST_TEST_INFO_SCOPE(row.at("file"));
        const std::vector<std::string_view> corner = split(row.at("min_xyz"), ' ');
        std::string box = joined(corner, ",");
        for (int axis = 0; axis < 3; ++axis)
            box += std::format(",{}", present(parseNumber<int>(corner[axis])) +
                                          std::stoi(row.at(std::string("size_") + "xyz"[axis])) - 1);
        const std::filesystem::path region = sample(row.at("file"));
        const auto all = countIn(worldOn(saveOf(region), "true"), box);
        checkAnswer(row, "non_air", serialize(all.at("non_air")));
        checkAnswer(row, "block_entities", serialize(all.at("block_entities")));
        checkAnswer(row, "non_air_full", serialize(countIn(worldOn(saveOf(region)), box).at("non_air")));

        RegionFile file(region);
        std::string buffer;
        const std::vector slots(std::from_range, std::views::iota(0, RegionFile::slots) |
                                                     std::views::filter([&](int slot) { return file.has(slot); }));
        checkAnswer(row, "chunks", slots.size());
        checkAnswer(row, "chunks_full", std::ranges::count_if(slots, [&](int slot) {
                        return AnvilChunk(file.inflate(slot, buffer)).finished;
                    }));
    }
}

BOOST_AUTO_TEST_CASE(the_copy_of_a_save_differs_only_where_it_was_edited, *needsSamples())
{
    for (const char* name :
         {"mca/1.12.2/r.0.-1.mca", "mca/1.13/r.0.0.mca", "mca/1.16/r.0.-1.mca", "mca/1.20.4/r.-3.-3.mca"}) {
        BOOST_TEST_INFO_SCOPE(name);
        const std::filesystem::path region = sample(name);
        const std::filesystem::path source = saveOf(region);
        save(source / "data/raids.dat", "anything");
        const auto original = filesIn(source);
        const std::string world = worldOn(source);
        const auto spawn = value_to<std::array<int, 3>>(runJson({"info", world}).at("spawn"));
        const auto boxAt = [&](int reach, int low, int high) {
            return std::format("{},{},{},{},{},{}", spawn[0] - reach, low, spawn[2] - reach, spawn[0] + reach, high,
                               spawn[2] + reach);
        };
        runJson({"edit", world, "fill", "--box", boxAt(1, 40, 200), "--block", "gold_block"});
        checkRefusal(run({"export", world, source, "--format", "minecraft", "--force"}), 1, "never written");
        const std::filesystem::path copy = source.string() + " copy";
        runJson({"export", world, copy, "--format", "minecraft"});
        BOOST_TEST((filesIn(source) == original));
        BOOST_TEST(contentsOf(copy / "data/raids.dat") == "anything");
        BOOST_TEST(countIn(worldOn(copy), boxAt(60, -64, 319)) == countIn(world, boxAt(60, -64, 319)));

        RegionFile before(region);
        RegionFile after(copy / "region" / region.filename());
        const int edited = RegionFile::slotOf(spawn[0] >> 4, spawn[2] >> 4);
        for (int slot = 0; slot < RegionFile::slots; ++slot)
            BOOST_TEST((before.record(slot).bytes == after.record(slot).bytes) == (slot != edited));
        std::array<std::string, 2> buffers;
        const AnvilChunk old(before.inflate(edited, buffers[0]));
        const AnvilChunk fresh(after.inflate(edited, buffers[1]));
        for (const char* tag : {"InhabitedTime", "Biomes", "Structures", "structures", "block_ticks", "Entities"})
            BOOST_TEST(
                (old.level[tag].size() == fresh.level[tag].size() && old.level[tag].type() == fresh.level[tag].type()));
        BOOST_TEST(old.level["LastUpdate"].payload() == fresh.level["LastUpdate"].payload());
        BOOST_TEST((old.dataVersion == fresh.dataVersion && !fresh.level["Heightmaps"]));
    }
}

BOOST_AUTO_TEST_CASE(a_changed_region_outdates_only_its_part_of_the_cache_and_damage_is_skipped)
{
    const std::string flat = newWorld({"--generator", "flat"});
    runJson({"export", flat, root / "save", "--format", "minecraft", "--box", "0,-64,0,1535,319,63"});
    const std::string world = worldOn(root / "save");
    const auto bake = [&] {
        return runJson({"bake", world, "--radius", "2048", "--center", "700,0"}).at("generated").to_number<int>();
    };
    const int all = bake();
    BOOST_TEST(bake() == 0);
    std::string region = contentsOf(root / "save/region/r.2.0.mca");
    region.replace(8192 + 20, 30, 30, 'x');
    save(root / "save/region/r.2.0.mca", region);
    const int some = bake();
    BOOST_TEST((some > 0 && some < all / 4));
    const Outcome counted = run({"count", world, "--box", "1024,63,0,1055,63,15"});
    BOOST_TEST(mentions(counted.errors, "the chunk at 1024,0 in r.2.0.mca is skipped"));
    BOOST_TEST(mentions(counted.output, "256  minecraft:grass_block"));
    for (const Words& words : {Words{"count", world}, {"export", world, root / "part.schem"}}) {
        Words boxed = words;
        boxed.emplace_back("--box=1024,63,0,1055,63,15");
        const auto warnings = runJson(boxed).at("warnings").as_array();
        BOOST_TEST((warnings.size() == 1U && mentions(serialize(warnings), "the chunk at 1024,0 in r.2.0.mca")));
    }
    checkRefusal(run({"set", world, "--set", "dimension=nether"}), 1, "it has overworld");
}

BOOST_AUTO_TEST_CASE(a_ramp_of_16_bits_has_no_terraces_and_comes_back_as_a_picture)
{
    writeRamp(root / "ramp.dat", 0);
    const Words options{"--generator", "heightmap", "--height",      "-64,1023", "--set",   "min_y=0", "--set",
                        "max_y=1023",  "--set",     "sea_level=-64", "--set",    "trees=0", "--set"};
    const auto worldOf = [&](const char* file) {
        Words words = options;
        words.emplace_back("file=" + (root / file).string());
        return newWorld(words);
    };
    const std::string world = worldOf("ramp.dat");
    runJson({"export", world, root / "again.png"});
    for (const std::string& each : {world, worldOf("again.png")})
        for (const int x : {0, 1, 2, 511, 1023})
            BOOST_TEST(runJson({"ground", each, "--at", std::format("{},5", x)}).at("y") == x);
    BOOST_TEST(runJson({"ground", world, "--at", "1024,5"}).at("y").is_null());

    const auto bake = [&] {
        return runJson({"bake", world, "--radius", "1024", "--center", "500,0"}).at("generated").to_number<int>();
    };
    const int all = bake();
    writeRamp(root / "ramp.dat", 7);
    const int some = bake();
    BOOST_TEST((some > 0 && some < all / 10));
    BOOST_TEST(runJson({"ground", world, "--at", "900,30"}).at("y") == 907);
    runJson({"set", world, "--set", "scale=4"});
    BOOST_TEST(runJson({"ground", world, "--at", "403,5"}).at("y") == 101);
    BOOST_TEST(runJson({"plugin", "check", "heightmap", "--set", "file=" + (root / "ramp.dat").string()}).at("ok") ==
               true);
}

BOOST_AUTO_TEST_CASE(an_export_replaces_nothing_unasked_and_a_killed_one_leaves_the_last)
{
    const std::string world = newWorld({"--generator", "terrain@1", "--height", "-64,400"});
    const std::filesystem::path target = root / "save";
    const Words words{"export", world, target, "--format", "minecraft"};
    const auto with = [&](const Words& more) {
        Words all = words;
        all.append_range(more);
        return all;
    };
    checkRefusal(run(words), 1, "export area");
    checkRefusal(run({"export", world, target}), 2, "--format");
    runJson({"set", world, "--export-area", "40,40,0,0", "--spawn", "7,9"});
    checkRefusal(run(words), 1, "from -64 to 400 here, and from -64 to 319 in Minecraft");
    BOOST_TEST(!exists(target));
    BOOST_TEST(runJson(with({"--clip", "--outside", "ocean"})).at("box") == boost::json::parse("[0,-64,0,47,319,47]"));
    BOOST_TEST(runJson({"inspect", target}).at("spawn") == runJson({"info", world}).at("spawn"));
    const auto earlier = filesIn(target);
    checkRefusal(run(with({"--clip"})), 1, "--force");
    checkRefusal(run({"export", world, root, "--format", "minecraft", "--force"}), 1, "the world itself");
    save(root / "documents/letter", "dear");
    checkRefusal(run({"export", world, root / "documents", "--format", "minecraft", "--force"}), 1, "other things");
    create_directory(root / "saves");
    checkRefusal(run({"export", world, root / "saves", "--format", "minecraft", "--clip"}), 1, "a folder of its own");

    QProcess process;
    startProgram(process, terranePath(), with({"--force", "--box", "0,-64,0,20000,319,20000"}));
    BOOST_TEST_REQUIRE(eventually([&] { return exists(root / ".save.partial/result/region/r.0.0.mca"); }));
    checkRefusal(run(with({"--force", "--clip"})), 1, "another export");
    process.kill();
    finish(process);
    BOOST_TEST((filesIn(target) == earlier));
    runJson(with({"--force", "--box", "-9,0,0,-1,99,9"}));
    BOOST_TEST((exists(target / "region/r.-1.0.mca") && !exists(target / "region/r.0.0.mca") &&
                !exists(root / ".save.partial")));
}

BOOST_AUTO_TEST_CASE(shards_and_threads_give_the_same_regions)
{
    const std::string world = newWorld({});
    const std::string box = "-20,-64,-20,530,319,20";
    runJson({"export", world, root / "whole", "--format", "minecraft", "--box", box, "--threads", "3"});
    for (const char* shard : {"3/3", "1/3", "2/3"})
        runJson({"export", world, root / "parts", "--format", "minecraft", "--box", box, "--threads", "1", "--shard",
                 shard});
    BOOST_TEST(filesIn(root / "whole/region").size() == 6U);
    BOOST_TEST((filesIn(root / "parts/region") == filesIn(root / "whole/region") && exists(root / "parts/level.dat")));
    BOOST_TEST(runJson({"export", world, root / "south.schem", "--box", "0,0,0,9,9,9", "--shard", "2/2"}).at("box") ==
               boost::json::parse("[0,0,5,9,9,9]"));
}

BOOST_AUTO_TEST_SUITE_END()
