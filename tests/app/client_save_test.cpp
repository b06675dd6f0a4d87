// An edit of a client's save never removes or changes what it did not touch.

#include "base/text.hpp"
#include "support/saves.hpp"

#include "support/packs.hpp"

using namespace terrane;
using namespace terrane::testing;

namespace {

struct ClientSaveFixture : SaveExportFixture {
    /// Returns a chunk with one section of stone in plains, from y = 0.
    static nbt::Value stoneChunk(int x, std::string_view fields)
    {
        return nbt::parseText(std::format(
            R"({{DataVersion:3955,xPos:{},zPos:0,{},sections:[{{Y:0b,block_states:{{palette:[{{Name:"minecraft:stone"}}]}},
            biomes:{{palette:["minecraft:plains"]}}}}]}})",
            x, fields));
    }

    static nbt::Value legacyChunk(int x, const std::map<int, std::pair<int, int>>& blocks,
                                  std::string_view fields = "LastUpdate:0L")
    {
        std::vector<std::int64_t> ids(cubeVolume, 1);
        std::vector<std::int64_t> data(cubeVolume / 2);
        for (const auto& [cell, block] : blocks) {
            ids[cell] = block.first;
            data[cell / 2] |= block.second << cell % 2 * 4;
        }
        nbt::Value chunk = nbt::parseText(
            std::format("{{DataVersion:1343,Level:{{xPos:{},zPos:0,{},Sections:[{{Y:0b}}]}}}}", x, fields));
        nbt::Value& section = chunk.find("Level")->find("Sections")->items()[0];
        section.set("Blocks", nbt::Value::array(nbt::Type::Bytes, ids));
        section.set("Data", nbt::Value::array(nbt::Type::Bytes, data));
        chunk.find("Level")->set("Biomes", nbt::Value::array(nbt::Type::Bytes, std::vector<std::int64_t>(256, 1)));
        return chunk;
    }

    std::filesystem::path saveOf(const std::vector<nbt::Value>& chunks, const char* regions = "region")
    {
        const std::filesystem::path made = unusedPath();
        writeRegion(made / regions, chunks);
        writeLevelDat(made, chunks.front()["DataVersion"].asInteger());
        return made;
    }

    static void placeGold(const std::string& world, const char* place = "8,200,8")
    {
        runJson({"edit", world, "place", "--at", place, "--block", "gold_block"});
    }

    static std::map<std::string, int> biomesOf(const nbt::Value& stored)
    {
        const std::string bytes = stored.file();
        const AnvilChunk chunk(bytes);
        std::map<std::string, int> cells;
        for (const AnvilChunk::Section& section : chunk.sections)
            for (const std::string_view id : chunk.biomeIdsIn(section.y))
                ++cells[std::string(id)];
        return cells;
    }

    /// Exports flat land with ore, a tree at 30,40, a house with a cellar at 50,40, and a long wall.
    std::filesystem::path village()
    {
        const std::string world = newWorld({"--generator", "flat", "--set", "ground=-55"});
        for (const auto& [box, block] : {std::pair("0,-64,0,95,-64,95", "bedrock"),
                                         {"0,-62,0,95,-62,95", "diamond_ore"},
                                         {"28,-51,38,32,-49,42", "oak_leaves"},
                                         {"30,-54,40,30,-50,40", "oak_log"},
                                         {"46,-58,36,54,-50,44", "oak_planks"},
                                         {"47,-57,37,53,-51,43", "air"},
                                         {"48,-57,40,48,-57,40", "chest"},
                                         {"0,-54,60,95,-53,60", "stone_bricks"}})
            runJson({"edit", world, "fill", "--box", box, "--block", block});
        runJson({"edit", world, "container", "--at", "48,-57,40", "--item", "emerald*7"});
        runJson({"import", world, caseFile("passengers/cart.schem"), "--at", "50,-57,40"});
        return exported(world, {"--box", "0,-64,0,95,319,95"}).path;
    }

    /// Returns the lowest y at which the column has the named block.
    static int lowestYOf(const std::string& world, std::string_view name, int x, int z)
    {
        int low = -64;
        for (int high = 100; low < high;) {
            const int middle = low + (high - low) / 2;
            const bool isBelow =
                serialize(blocksIn(world, std::format("{0},-64,{1},{0},{2},{1}", x, z, middle))).contains(name);
            std::tie(low, high) = isBelow ? std::pair(low, middle) : std::pair(middle + 1, high);
        }
        return low;
    }
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(client_save_suite, ClientSaveFixture)

BOOST_AUTO_TEST_CASE(upgraded_chunks_and_the_newest_palettes_are_read_and_kept)
{
    for (const auto& [name, stone] : {std::pair("upgraded-chunks/save", 15'360), {"palette-26.3/save", 31'744}}) {
        const std::string world = worldOn(caseFile(name));
        placeGold(world);
        const Export copy = exported(world);
        const boost::json::object blocks = blocksIn(worldOn(copy.path));
        BOOST_TEST((blocks.at("minecraft:stone") == stone && blocks.at("minecraft:gold_block") == 1 &&
                    blocks == blocksIn(world)));
        BOOST_TEST(holdsNbt(copy.chunk(), R"({block_entities:[{Items:[{id:"minecraft:diamond",count:5}]}]})"));
        BOOST_TEST(copy.warnings() == "[]");
        BOOST_TEST(copy.chunk().payload().contains("Name") == (stone == 15'360));
    }
}

BOOST_AUTO_TEST_CASE(land_in_unfinished_and_unreadable_chunks_is_never_dropped)
{
    nbt::Value bare = stoneChunk(3, "Status:structure_starts,PostProcessing:[]");
    bare.take("sections");
    nbt::Value unreadable = stoneChunk(4, "Status:full");
    unreadable.find("sections")
        ->items()[0]
        .set("block_states", nbt::parseText("{palette:[{Name:stone},{Name:dirt}],data:[L;1]}"));
    const std::filesystem::path source =
        saveOf({stoneChunk(0, "Status:carvers"), stoneChunk(1, "Status:spawn,PostProcessing:[]"),
                stoneChunk(2, R"(Status:features,PostProcessing:[],block_entities:[{id:"mod:box",x:33,y:1,z:1}])"),
                bare, unreadable});
    const std::string world = worldOn(source);
    // A third-party editor's chunk and one upgraded from 1.12 are shown; the game's unfinished chunks are not.
    BOOST_TEST(blocksIn(world, "0,0,0,79,15,15").at("minecraft:stone") == 2 * 4096);
    runJson({"edit", world, "fill", "--box", "0,99,0,79,99,0", "--block", "gold_block"});
    const Export copy = exported(world);
    const std::string all =
        newWorld({"--generator", "minecraft", "--set", "path=" + copy.path.string(), "--set", "unfinished=true"});
    BOOST_TEST(blocksIn(all, "0,0,0,63,99,15") ==
               boost::json::parse(R"({"minecraft:stone":12288,"minecraft:gold_block":64})").as_object());
    BOOST_TEST(holdsNbt(copy.chunk("region", 2), R"({Status:features,block_entities:[{id:"mod:box"}]})"));
    BOOST_TEST(holdsNbt(copy.chunk("region", 3), R"({Status:"minecraft:full"})"));
    BOOST_TEST(copy.chunk("region", 4).payload() == unreadable.payload());
    BOOST_TEST(mentions(copy.warnings(), "stay as they are, without their edits: r.0.0.mca (first at 64,0,0)"));
}

BOOST_AUTO_TEST_CASE(a_record_that_runs_past_255_sectors_is_read_and_kept)
{
    SeededRandom rng(3);
    std::vector<std::int64_t> noise(1'100'000);
    std::ranges::generate(noise, [&] { return rng.between(0, 255); });
    nbt::Value large = legacyChunk(1, {});
    large.find("Level")->set("Books", nbt::Value::array(nbt::Type::Bytes, noise));
    const std::filesystem::path source = saveOf({legacyChunk(0, {})});
    // Spigot writes 255 in the table, and the true length in the record.
    std::string file = contentsOf(source / "region/r.0.0.mca");
    const std::string record = RegionFile::recordOf(large.file()).bytes;
    file.replace(4, 4, std::string{0, 0, static_cast<char>(file.size() / 4096), '\xff'});
    append(file, static_cast<std::uint32_t>(record.size()));
    save(source / "region/r.0.0.mca", file + record);

    const std::string world = worldOn(source);
    BOOST_TEST(blocksIn(world, "0,0,0,31,15,15").at("minecraft:stone") == 8192);
    for (const char* place : {"8,200,8", "24,200,8"}) {
        placeGold(world, place);
        const Export copy = exported(world);
        BOOST_TEST((blocksIn(worldOn(copy.path), "0,0,0,31,255,15") == blocksIn(world, "0,0,0,31,255,15") &&
                    filesIn(copy.path).size() == 2U));
        BOOST_TEST((copy.chunk("region", 1)["Level"]["Books"].payload() == large["Level"]["Books"].payload()));
    }
}

BOOST_AUTO_TEST_CASE(a_1_12_save_joins_fences_and_round_trips_states_held_in_block_entities)
{
    constexpr int fence = 85;
    constexpr int bed = 26;
    constexpr int top = 15 * 256;
    const std::string world =
        worldOn(saveOf({legacyChunk(0, {{top + 14, {0, 0}}, {top + 15, {fence, 0}}, {top + 5, {bed, 0}}},
                                    "TileEntities:[{id:bed,color:11,x:5,y:15,z:0}]"),
                        legacyChunk(1, {{top, {fence, 0}}})}));
    BOOST_TEST(stateIn(world, "15,15,0") == "oak_fence[east=true,north=false,south=true,west=false]");
    BOOST_TEST(stateIn(world, "5,15,0") == "blue_bed[facing=south,occupied=false,part=foot]");
    runJson({"edit", world, "place", "--at", "1,16,1", "--block", "potted_blue_orchid"});
    runJson({"edit", world, "place", "--at", "2,16,1", "--block", "lime_banner", "--facing", "west"});
    runJson({"edit", world, "place", "--at", "3,16,1", "--block", "chest"});
    runJson({"edit", world, "container", "--at", "3,16,1", "--item", "red_wool*2"});
    runJson({"edit", world, "place", "--at", "4,16,1", "--block", "oak_sign"});
    runJson({"edit", world, "sign", "--at", "4,16,1", "--line", "Inn"});
    runJson({"edit", world, "biome", "--at", "8,8", "--radius", "40", "--biome", "desert"});
    const Export copy = exported(world);
    BOOST_TEST((blocksIn(worldOn(copy.path)) == blocksIn(world) && copy.warnings() == "[]"));
    BOOST_TEST(
        holdsNbt(copy.chunk()["Level"], R"({TileEntities:[{color:11},{Item:"minecraft:red_flower",Data:1},{Base:10},
        {id:"minecraft:chest",Items:[{id:"minecraft:wool",Damage:14s,Count:2b}]},{id:"minecraft:sign",Text1:'{"text":"Inn"}'}]})"));
    BOOST_TEST(runJson({"ground", worldOn(copy.path), "--at", "8,8"}).at("biome") == "minecraft:desert");
}

BOOST_AUTO_TEST_CASE(trapdoors_levers_and_comparators_of_1_12_upgrade_as_in_the_game)
{
    const std::string world = worldOn(saveOf({legacyChunk(0, {{0, {96, 4}}, {1, {69, 5}}, {2, {149, 8}}})}));
    BOOST_TEST(mentions(stateIn(world, "0,0,0"), "open=true,powered=false"));
    BOOST_TEST(stateIn(world, "1,0,0") == "lever[face=floor,facing=north,powered=false]");
    BOOST_TEST(mentions(stateIn(world, "2,0,0"), "powered=true"));
}

BOOST_AUTO_TEST_CASE(strokes_neither_lift_water_nor_let_it_out)
{
    const std::string land = newWorld({"--generator", "flat"});
    runJson({"edit", land, "fill", "--box", "20,60,0,27,63,63", "--block", "water"});
    runJson({"edit", land, "fill", "--box", "40,60,30,44,61,34", "--block", "water"});
    const std::filesystem::path source = exported(land, {"--box", "0,-64,0,63,319,63"}).path;
    for (const char* height : {"14", "-12"}) {
        BOOST_TEST_INFO_SCOPE(height);
        const std::string world = worldOn(source);
        runJson({"edit", world, "raise", "--at", "36,32", "--radius", "28", "--by", height});
        BOOST_TEST(!mentions(serialize(blocksIn(world, "0,64,0,63,100,63")), "water"));
        for (const char* bank : {"19,50,0,19,63,63", "28,50,0,28,63,63"})
            BOOST_TEST(runJson({"count", world, "--box", bank}).at("non_air") == 14 * 64);
        BOOST_TEST(runJson({"count", world, "--box", "39,60,29,45,61,35"}).at("non_air") == 7 * 2 * 7);
        BOOST_TEST(runJson({"ground", world, "--at", "35,24"}).at("y") != 63);
    }
}

BOOST_AUTO_TEST_CASE(clearing_takes_whole_trees_and_nothing_else)
{
    const std::string world = worldOn(village());
    boost::json::object expected = blocksIn(world, "0,-64,0,95,319,95");
    BOOST_TEST(expected.erase("minecraft:oak_log") + expected.erase("minecraft:oak_leaves[persistent=true]") == 2U);
    runJson({"edit", world, "trees", "--at", "40,40", "--radius", "60", "--by", "-100"});
    BOOST_TEST((blocksIn(worldOn(exported(world).path), "0,-64,0,95,319,95") == expected));
}

BOOST_AUTO_TEST_CASE(a_block_that_the_save_s_release_lacks_is_named)
{
    const std::string world = worldOn(caseFile("newer-block/save"));
    runJson({"edit", world, "place", "--at", "8,20,8", "--block", "cherry_planks"});
    const Export copy = exported(world, {"--name", "Delivered", "--game-mode", "adventure"});
    BOOST_TEST(mentions(copy.warnings(),
                        "Minecraft 1.16.5 lacks cherry_planks, so it becomes birch_planks (first at 8,20,8)"));
    BOOST_TEST((copy.report.at("release") == "1.16.5" && stateIn(worldOn(copy.path), "8,20,8") == "birch_planks"));
    BOOST_TEST(holdsNbt(copy.level(), "{LevelName:Delivered,GameType:2,SpawnX:8}"));
}

BOOST_AUTO_TEST_CASE(entities_are_counted_exported_and_removed_only_where_an_edit_covers_them)
{
    const std::string world = worldOn(caseFile("save-entities/save"));
    BOOST_TEST(runJson({"count", world, "--box", firstChunk}).at("entities") == 3);
    BOOST_TEST(runJson({"inspect", exported(world, {"--box", "0,63,0,15,66,15"}, "schem").path}).at("entities") == 3);
    runJson({"edit", world, "place", "--at", "8,64,8", "--block", "red_carpet"});
    BOOST_TEST(contentsOf(exported(world).path / "entities/r.0.0.mca") ==
               contentsOf(caseFile("save-entities/save/entities/r.0.0.mca")));
    runJson({"edit", world, "fill", "--box", "6,64,8,6,64,8", "--block", "air"});
    runJson({"import", world, caseFile("passengers/cart.schem"), "--at", "1,64,1"});
    BOOST_TEST(holdsNbt(exported(world).chunk("entities"),
                        R"({Entities:[{UUID:[I;1,2,3,4]},{UUID:[I;1,2,3,6]},{id:"minecraft:minecart"}]})"));
}

BOOST_AUTO_TEST_CASE(points_of_interest_are_invalidated_where_blocks_changed)
{
    const std::string world = worldOn(caseFile("stale-poi/save"));
    placeGold(world);
    BOOST_TEST(holdsNbt(exported(world).chunk("poi"), R"({Sections:{"4":{Valid:1b}}})"));
    runJson({"edit", world, "break", "--at", "2,64,2"});
    BOOST_TEST(holdsNbt(exported(world).chunk("poi"), R"({Sections:{"4":{Valid:0b}}})"));
}

BOOST_AUTO_TEST_CASE(painting_a_biome_keeps_other_names_caves_and_blocks)
{
    const std::string packed = worldOn(caseFile("pack-biomes/save"));
    // The generator reads the pack's biome as grove, which must not hide a stroke of grove.
    runJson({"edit", packed, "biome", "--at", "2,2", "--radius", "4", "--biome", "grove"});
    BOOST_TEST((biomesOf(exported(packed).chunk()) ==
                std::map<std::string, int>{{"minecraft:grove", 96}, {"examplepack:moon_grove", 1440}}));

    nbt::Value chunk = stoneChunk(0, "Status:full");
    std::vector<nbt::Value>& sections = chunk.find("sections")->items();
    for (const auto& [y, biome] : {std::pair(-1, "minecraft:lush_caves"), {-2, "pack:abyss"}}) {
        nbt::Value below = sections.front();
        below.set("Y", nbt::Value::byte(y));
        below.set("biomes", nbt::parseText(std::format("{{palette:['{}']}}", biome)));
        sections.push_back(std::move(below));
    }
    const std::string world = worldOn(saveOf({chunk}));
    runJson({"edit", world, "biome", "--at", "8,8", "--radius", "60", "--biome", "badlands"});
    const Export copy = exported(world);
    BOOST_TEST(
        (biomesOf(copy.chunk()) ==
         std::map<std::string, int>{{"minecraft:badlands", 64}, {"minecraft:lush_caves", 64}, {"pack:abyss", 64}}));
    BOOST_TEST(blocksIn(worldOn(copy.path)).size() == 1U);
}

BOOST_AUTO_TEST_CASE(height_and_dimensions_are_detected)
{
    const std::string tall = worldOn(caseFile("tall-save/save"));
    BOOST_TEST(runJson({"info", tall}).at("height") == boost::json::parse("[-128,639]"));
    BOOST_TEST(blocksIn(tall, "0,-128,0,15,639,15").at("minecraft:stone") == 768);
    const std::string changed = newWorld({"--generator", "flat"});
    BOOST_TEST(runJson({"set", changed, "--generator", "minecraft", "--set", "path=" + caseFile("tall-save/save")})
                   .at("height")
                   .at(1) == 639);

    for (const auto& [regions, name] : {std::pair("DIM7/region", "dim7"),
                                        {"DIM-1/region", "nether"},
                                        {"dimensions/mod/sky/high/region", "mod:sky/high"}}) {
        const std::string world = worldOn(saveOf({stoneChunk(0, "Status:full")}, regions));
        BOOST_TEST(runJson({"info", world}).at("generator").at("settings").at("dimension") == name);
        placeGold(world);
        BOOST_TEST(blocksIn(worldOn(exported(world).path)).size() == 2U);
    }
}

BOOST_AUTO_TEST_CASE(a_zipped_save_opens_and_is_copied)
{
    const auto zipped = [&](const FileSet& files) { return saveZip(unusedPath() += ".ZIP", files); };
    const std::map<std::string, std::string> original = filesIn(caseFile("save-entities/save"));
    std::map<std::string, std::string> files{{"read me.txt", "hello"}, {"__MACOSX/level.dat", "junk"}};
    for (const auto& [name, bytes] : original)
        files["maps/Мой мир/" + name] = bytes;
    const std::filesystem::path archive = zipped(files);
    const std::string world = worldOn(archive);
    BOOST_TEST((filesIn(exported(world).path) == original));
    checkRefusal(run({"export", world, archive, "--format", "schem", "--force"}), 1, "never written");
    BOOST_TEST(runJson({"inspect", caseFile("misleading-refusals/map.zip")}).at("name") == "Example");
    checkRefusal(run({"inspect", zipped({{"a/level.dat", ""}, {"b/level.dat", ""}})}), 1, "several saves");
    checkRefusal(run({"inspect", zipped({{"level.dat", ""}, {"../escaped", ""}})}), 1, "outside the save");
}

BOOST_AUTO_TEST_CASE(under_a_stroke_bedrock_stays_and_trees_and_houses_move_whole_or_stay_put)
{
    const std::filesystem::path source = village();
    const std::string before = worldOn(source);
    const std::string all = "0,-64,0,95,319,95";
    for (const char* height : {"30", "-4"}) {
        BOOST_TEST_INFO_SCOPE(height);
        const std::string world = worldOn(source);
        runJson({"edit", world, "raise", "--at", "40,40", "--radius", "36", "--by", height});
        const std::string after = worldOn(exported(world).path);
        BOOST_TEST(runJson({"count", after, "--box", all}) == runJson({"count", world, "--box", all}));
        BOOST_TEST(blocksIn(after, "0,-64,0,95,-64,95") == blocksIn(before, "0,-64,0,95,-64,95"));
        for (const auto& [state, count] : blocksIn(before, all))
            if (!mentions("minecraft:stone minecraft:dirt minecraft:diamond_ore", state))
                BOOST_TEST(blocksIn(after, all).at(state) == count, state);
        BOOST_TEST(blocksIn(after, all).at("minecraft:diamond_ore").as_int64() <= 96 * 96);

        const auto digestOf = [](const std::string& land, const Box& box, int rise) {
            return runJson({"count", land, "--box",
                            std::format("{},{},{},{},{},{}", box.min.x, box.min.y + rise, box.min.z, box.max.x,
                                        box.max.y + rise, box.max.z)})
                .at("digest");
        };
        for (const auto& [name, low, box] : {std::tuple("oak_leaves", -51, Box{{28, -51, 38}, {32, -49, 42}}),
                                             {"oak_planks", -58, Box{{46, -58, 36}, {54, -50, 44}}},
                                             {"stone_bricks", -54, Box{{0, -54, 60}, {95, -53, 60}}}}) {
            const int rise = lowestYOf(after, name, box.min.x, box.min.z) - low;
            BOOST_TEST((rise == 0) == (box.size().x > 32), name);
            BOOST_TEST(digestOf(after, box, rise) == digestOf(before, box, 0), name);
        }
        const int floor = lowestYOf(after, "chest", 48, 40);
        BOOST_TEST(runJson({"edit", after, "container", "--at", std::format("48,{},40", floor)})
                       .at("items")
                       .at(0)
                       .at("count") == 7);
        BOOST_TEST(runJson({"count", after, "--box", std::format("50,{0},40,50,{0},40", floor)}).at("entities") == 1);
    }
    BOOST_TEST(runJson({"plugin", "check", "minecraft", "--set", "path=" + source.string()}).at("ok") == true);
}

BOOST_AUTO_TEST_SUITE_END()
