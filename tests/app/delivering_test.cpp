// Checks that exports suit their Minecraft release, and that imports are read correctly.

#include "support/saves.hpp"

using namespace terrane;
using namespace terrane::testing;

namespace {

Words inFirstChunk(const Words& more = {})
{
    Words words{"--box", SaveExportFixture::firstChunk};
    words.append_range(more);
    return words;
}

} // namespace

BOOST_FIXTURE_TEST_SUITE(delivering_suite, SaveExportFixture)

BOOST_AUTO_TEST_CASE(a_misspelling_is_caught_where_it_is_typed)
{
    const std::string world = newWorld({"--generator", "flat"});
    for (const auto& [typed, meant] : {std::pair("stoen", "did you mean stone?"),
                                       {"70% dirt, 30% Minecraft:Oak_Plank", "did you mean oak_planks?"},
                                       {"wool[color=red]", "did you mean red_wool?"},
                                       {"oak_stairs[facign=east]", "did you mean facing?"},
                                       {"oak_stairs[facing=esat]", "did you mean east?"},
                                       {"stone[axis=x]", "no property axis"}})
        checkRefusal(run({"edit", world, "fill", "--box", "0,64,0,1,64,1", "--block", typed}), 1, meant);
    checkRefusal(run({"edit", world, "replace", "--box", "0,0,0,1,1,1", "--from", "drit", "--block", "sand"}), 1,
                 "dirt?");
    checkRefusal(run({"edit", world, "surface", "--at", "0,0", "--radius", "9", "--block", "gravle"}), 1, "gravel?");
    checkRefusal(run({"edit", world, "biome", "--at", "0,0", "--radius", "9", "--biome", "dessert"}), 1, "desert?");
    checkRefusal(run({"set", world, "--set", "surface=snad"}), 1, "sand?");
    BOOST_TEST(runJson({"info", world}).at("undo_steps") == 0);

    // A mod's block is not validated. A trailing "!" allows a misspelling, which the export reports.
    runJson({"edit", world, "fill", "--box", "0,64,0,0,64,0", "--block", "create:stoen[axis=q]"});
    runJson({"edit", world, "fill", "--box", "3,64,4,3,64,4", "--block", "stoen!"});
    const Export out = exported(world, inFirstChunk());
    BOOST_TEST(mentions(out.warnings(), "Minecraft 1.21 lacks stoen, so it becomes stone (first at 3,64,4)"));
    BOOST_TEST(stateIn(worldOn(out.path), "0,64,0") == "create:stoen[axis=q]");
    BOOST_TEST(
        runJson({"edit", world, "replace", "--box", firstChunk, "--from", "stoen!", "--block", "sand"}).at("changed") ==
        1);
}

BOOST_AUTO_TEST_CASE(the_default_release_is_the_oldest_from_1_21_that_the_contents_need)
{
    const std::string world = newWorld({"--generator", "flat"});
    runJson({"edit", world, "fill", "--box", "1,64,1,1,64,1", "--block", "color:#e4dad8"});
    const Export plain = exported(world, inFirstChunk());
    BOOST_TEST((plain.report.at("release") == "1.21" && !stateIn(worldOn(plain.path), "1,64,1").contains("pale_oak")));
    BOOST_TEST(
        holdsNbt(plain.level(), R"({DataVersion:3953,GameType:1,WorldGenSettings:{dimensions:{"minecraft:overworld":
        {generator:{type:"minecraft:noise",settings:"minecraft:overworld"}}}}})"));

    runJson({"edit", world, "place", "--at", "5,64,6", "--block", "pale_oak_stairs", "--facing", "east"});
    BOOST_TEST(exported(world, inFirstChunk()).report.at("release") == "1.21.4");
    BOOST_TEST(exported(world, inFirstChunk(), "schem").report.at("release") == "1.21.4");
    BOOST_TEST(exported(world, {"--box", "16,0,0,31,99,15"}).report.at("release") == "1.21");
    const Export older = exported(world, inFirstChunk({"--release", "1.21"}));
    BOOST_TEST(mentions(older.warnings(), "Minecraft 1.21 lacks pale_oak_stairs"));
    BOOST_TEST(mentions(older.warnings(), "(first at 5,64,6); export for 1.21.4 or later"));
    BOOST_TEST(mentions(stateIn(worldOn(older.path), "5,64,6"), "_stairs[facing=east,half=bottom]"));

    // A block that only the land uses is found during the export, which then restarts.
    const std::string land = newWorld({"--generator", "flat"});
    runJson({"edit", land, "surface", "--at", "600,8", "--radius", "6", "--block", "sulfur"});
    const Export restarted = exported(land, {"--box", "500,0,0,620,99,15"});
    BOOST_TEST((restarted.report.at("release") == "26.2" && !exists(restarted.path / "region")));
    checkRefusal(
        run({"export", land, unusedPath(), "--format", "minecraft", "--box", "500,0,0,620,99,15", "--shard", "2/2"}), 1,
        "release 26.2");
    runJson({"edit", land, "biome", "--at", "8,8", "--radius", "30", "--biome", "pale garden"});
    BOOST_TEST(exported(land, inFirstChunk()).report.at("release") == "1.21.4");
    BOOST_TEST(mentions(exported(land, inFirstChunk({"--release", "1.20"})).warnings(), "lacks the biome pale_garden"));
    checkRefusal(run({"export", land, unusedPath(), "--format", "minecraft", "--release", "1.17"}), 2, "1.18.2");
}

BOOST_AUTO_TEST_CASE(each_release_gets_its_own_layout_and_spelling)
{
    const std::string world = newWorld({"--generator", "flat"});
    runJson({"edit", world, "fill", "--box", "0,64,0,0,64,0", "--block", "short_grass"});
    runJson({"edit", world, "fill", "--box", "1,64,0,1,64,0", "--block", "chain[axis=x]"});
    runJson({"edit", world, "fill", "--box", "2,64,0,2,64,0", "--block", "oak_sign"});
    runJson({"edit", world, "place", "--at", "4,64,4", "--block", "red_bed"});

    const Export old =
        exported(world, inFirstChunk({"--release", "1.18.2", "--game-mode", "Adventure", "--name", "Остров \"1\""}));
    BOOST_TEST(
        holdsNbt(old.level(), R"({DataVersion:2975,GameType:2,LevelName:'Остров "1"',WorldGenSettings:{dimensions:
        {"minecraft:the_end":{generator:{seed:1L,biome_source:{seed:1L}}}}}})"));
    BOOST_TEST((old.warnings() == "[]" && stateIn(worldOn(old.path), "0,64,0") == "grass"));
    BOOST_TEST(holdsNbt(
        old.chunk(),
        R"({block_entities:[{id:"minecraft:sign",Text1:'{"text":""}'},{id:"minecraft:bed"},{id:"minecraft:bed"}]})"));

    const Export latest = exported(world, inFirstChunk({"--release", "26.3", "--border"}));
    BOOST_TEST(
        holdsNbt(latest.level(),
                 R"({DataVersion:5023,spawn:{dimension:"minecraft:overworld"},difficulty_settings:{hardcore:0b}})"));
    BOOST_TEST(holdsNbt(readNbtFile(latest.path / "data/minecraft/world_gen_settings.dat"),
                        "{DataVersion:5023,data:{seed:1L}}"));
    BOOST_TEST(holdsNbt(readNbtFile(latest.path / "dimensions/minecraft/overworld/data/minecraft/world_border.dat"),
                        "{data:{size:16d}}"));
    const nbt::Value chunk = latest.chunk();
    BOOST_TEST(holdsNbt(chunk, R"({block_entities:[{id:"minecraft:sign"}]})"));
    BOOST_TEST(holdsNbt(chunk["sections"].items()[0], R"({block_states:{palette:["minecraft:stone"]}})"));
    const nbt::Value& mixed = chunk["sections"].items()[8]["block_states"]["palette"];
    for (const char* entry : {R"({"":"minecraft:short_grass"})", R"({id:"minecraft:iron_chain",properties:{axis:x}})",
                              R"({id:"minecraft:oak_sign",properties:{rotation:"0"}})"})
        BOOST_TEST(std::ranges::any_of(mixed.items(), std::bind_back(includes, nbt::parseText(entry))), entry);
    BOOST_TEST(mentions(exported(world, inFirstChunk({"--outside", "void"})).warnings(), "sea level"));
}

BOOST_AUTO_TEST_CASE(signs_and_containers_are_edited_and_arrive_in_each_release)
{
    const std::string world = newWorld({"--generator", "flat"});
    for (const auto& [place, block] :
         {std::pair("1,64,1", "oak_sign"), {"2,64,1", "chest"}, {"4,64,1", "barrel"}, {"5,64,1", "hopper"}})
        runJson({"edit", world, "place", "--at", place, "--block", block});
    BOOST_TEST(
        runJson({"edit", world, "sign", "--at", "1,64,1", "--line", "{\"Да\\", "--line", "42"}).at("front").at(0) ==
        "{\"Да\\");
    BOOST_TEST(runJson({"edit", world, "container", "--at", "2,64,1", "--item", "ender pearl*20", "--item", "26=mace"})
                   .at("items")
                   .as_array()
                   .size() == 3U);
    runJson({"edit", world, "container", "--at", "4,64,1", "--loot", "chests/simple_dungeon"});
    checkRefusal(run({"edit", world, "container", "--at", "2,64,1", "--item", "diamnod"}), 1, "did you mean diamond?");
    checkRefusal(run({"edit", world, "container", "--at", "2,64,1", "--loot", "simple_dungeon"}), 1,
                 "chests/simple_dungeon?");
    checkRefusal(run({"edit", world, "container", "--at", "2,64,1", "--loot", "chests/igloo_chest"}), 1,
                 "one or the other");
    checkRefusal(run({"edit", world, "container", "--at", "5,64,1", "--item", "stone*321"}), 1, "5 slots");
    checkRefusal(run({"edit", world, "sign", "--at", "9,63,9"}), 1, "no sign or container");
    // A chest keeps its items when it becomes a double chest.
    runJson({"edit", world, "place", "--at", "3,64,1", "--block", "chest"});

    BOOST_TEST(holdsNbt(exported(world, inFirstChunk()).chunk(), R"({DataVersion:3953,block_entities:[
        {id:"minecraft:sign",x:1,y:64,z:1,front_text:{messages:['{"text":"{\\"Да\\\\"}','{"text":"42"}','{"text":""}','{"text":""}']}},
        {id:"minecraft:chest",Items:[{Slot:0b,id:"minecraft:ender_pearl",count:16},{Slot:1b,count:4},{Slot:26b,id:"minecraft:mace"}]},
        {id:"minecraft:chest",x:3},{id:"minecraft:barrel",LootTable:"minecraft:chests/simple_dungeon"},{id:"minecraft:hopper"}]})"));
    const Export old = exported(world, inFirstChunk({"--release", "1.19.4"}));
    BOOST_TEST(holdsNbt(old.chunk(),
                        R"({block_entities:[{Text2:'{"text":"42"}'},{Items:[{Count:16b},{Count:4b}]},{},{},{}]})"));
    BOOST_TEST(mentions(old.warnings(), "the item mace (first at 2,64,1); export for 1.21 or later"));
    BOOST_TEST(
        holdsNbt(readNbtFile(exported(world, {"--box", "1,64,1,1,64,1", "--release", "26.3"}, "nbt").path),
                 R"({blocks:[{nbt:{front_text:{messages:[{text:'{"Да\\'},{text:"42"},{text:""},{text:""}]}}}]})"));
}

BOOST_AUTO_TEST_CASE(replacing_keeps_the_orientation_and_contents_of_blocks)
{
    const std::string world = newWorld({"--generator", "flat"});
    int x = 0;
    for (const char* block : {"oak_door", "oak_stairs", "oak_sign", "chest"})
        runJson(
            {"edit", world, "place", "--at", std::format("{},64,0", 2 * x++), "--block", block, "--facing", "west"});
    runJson({"edit", world, "sign", "--at", "4,64,0", "--line", "Inn"});
    runJson({"edit", world, "container", "--at", "6,64,0", "--item", "bread"});
    for (const auto& [from, to] : {std::pair("oak_door", "spruce_door"),
                                   {"oak_stairs", "stone_stairs[half=top]"},
                                   {"oak_sign", "birch_sign"},
                                   {"chest", "barrel"}})
        runJson({"edit", world, "replace", "--box", firstChunk, "--from", from, "--block", to});
    BOOST_TEST(stateIn(world, "0,65,0") == "spruce_door[facing=west,half=upper]");
    BOOST_TEST(mentions(stateIn(world, "2,64,0"), "stone_stairs[facing=west,half=top"));
    BOOST_TEST(runJson({"edit", world, "sign", "--at", "4,64,0"}).at_pointer("/front/0") == "Inn");
    const Export save = exported(world, inFirstChunk());
    BOOST_TEST(
        holdsNbt(save.chunk(), R"({block_entities:[{},{id:"minecraft:barrel",Items:[{id:"minecraft:bread"}]}]})"));
    BOOST_TEST(save.warnings() == "[]");
}

BOOST_AUTO_TEST_CASE(a_wood_that_a_release_lacks_becomes_one_other_wood_shape_for_shape)
{
    const std::string world = newWorld({"--generator", "void"});
    const std::map<std::string, std::string> substitutes{{"pale_oak_door", "birch_door"},
                                                         {"pale_oak_wall_hanging_sign", "birch_wall_sign"},
                                                         {"pale_oak_pressure_plate", "birch_pressure_plate"},
                                                         {"stripped_pale_oak_log", "stripped_birch_log"},
                                                         {"potted_pale_oak_sapling", "potted_birch_sapling"},
                                                         {"pale_hanging_moss", "air"}};
    for (int x = 0; const std::string& block : substitutes | std::views::keys) {
        runJson({"edit", world, "fill", "--box", std::format("{0},0,0,{0},0,0", x++), "--block", block});
    }
    const std::string back = worldOn(exported(world, inFirstChunk({"--release", "1.18.2"})).path);
    for (int x = 0; const std::string& substitute : substitutes | std::views::values)
        BOOST_TEST(stateIn(back, std::format("{},0,0", x++)) == substitute);
}

BOOST_AUTO_TEST_CASE(the_player_spawns_on_ground_and_a_missing_loot_table_is_named)
{
    const std::string world = newWorld({"--generator", "void"});
    BOOST_TEST(mentions(exported(world, inFirstChunk()).warnings(), "no ground for the spawn"));
    runJson({"edit", world, "place", "--at", "700,90,-3", "--block", "barrel"});
    runJson({"edit", world, "container", "--at", "700,90,-3", "--loot", "chests/trial_chambers/reward"});
    const Export save =
        exported(world, {"--box", "0,0,-9,800,99,9", "--release", "1.20.1", "--game-mode", "adventure"});
    BOOST_TEST(holdsNbt(save.level(), "{SpawnX:700,SpawnY:91,SpawnZ:-3,allowCommands:0b}"));
    BOOST_TEST(mentions(save.warnings(), "1.20.1 lacks these loot tables"));
}

BOOST_AUTO_TEST_CASE(every_schematic_format_round_trips_with_persistent_leaves)
{
    const std::string world = worldWith(caseFile("painting-anchor/wall.nbt"));
    runJson({"edit", world, "fill", "--box", "0,70,0,40,75,40", "--block",
             "oak_leaves[persistent=true], sand, bricks, glass, air"});
    runJson({"edit", world, "place", "--at", "39,64,38", "--block", "chest"});
    runJson({"edit", world, "container", "--at", "39,64,38", "--item", "apple*3"});
    const std::string box = "0,64,0,40,75,40";
    for (const char* format : {"schem", "schem3", "litematic", "nbt"})
        for (const char* release : {"1.20.4", "26.3"}) {
            BOOST_TEST_INFO_SCOPE(format << ' ' << release);
            const std::string back = worldWith(exported(world, {"--box", box, "--release", release}, format).path);
            BOOST_TEST(runJson({"count", back, "--box", box}) == runJson({"count", world, "--box", box}));
            BOOST_TEST(runJson({"edit", back, "container", "--at", "39,64,38"}).at("items").at(0).at("count") == 3);
            BOOST_TEST(
                holdsNbt(exported(back, inFirstChunk()).chunk("entities"), "{Entities:[{Pos:[2d,66d,1.03125d]}]}"));
        }
    runJson({"edit", world, "fill", "--box", "0,80,0,0,80,0", "--block", "birch_leaves"});
    BOOST_TEST(stateIn(worldWith(exported(world, {"--box", "0,80,0,0,80,0"}, "schem").path), "0,64,0") ==
               "birch_leaves[persistent=true]");
}

BOOST_AUTO_TEST_CASE(entities_turn_and_move_whole)
{
    // The painting is two wide and faces south from x = 1 and 2. It hangs from the block at its own right.
    for (const auto& [degrees, anchor] : {std::pair("0", "TileX:1,TileY:65,TileZ:1,facing:0b"),
                                          {"90", "TileX:-1,TileY:65,TileZ:1,facing:1b"},
                                          {"180", "TileX:2,TileY:65,TileZ:-1,facing:2b"},
                                          {"270", "TileX:1,TileY:65,TileZ:2,facing:3b"}}) {
        const Export out =
            exported(worldWith(caseFile("painting-anchor/wall.nbt"), degrees), {"--box", "-4,0,-4,9,99,9"}, "schem");
        nbt::Value painting = readNbtFile(out.path)["Entities"].items().at(0);
        for (const char* axis : {"TileX", "TileZ"})
            painting.set(axis, nbt::Value::integer(painting[axis].asInteger() - 4));
        BOOST_TEST(holdsNbt(painting, std::format("{{{}}}", anchor)));
    }

    const nbt::Value cart = exported(worldWith(caseFile("passengers/cart.schem"), "90"), inFirstChunk())
                                .chunk("entities")["Entities"]
                                .items()
                                .at(0);
    BOOST_TEST(holdsNbt(cart, "{Pos:[.5d,64.0625d,.5d],Passengers:[{Pos:[.5d,64.0625d,.5d],Rotation:[90f,0f]}]}"));
    BOOST_TEST((!cart["UUID"] && !cart["Passengers"].items().at(0)["UUID"]));

    const std::string room = fileOf(
        R"({DataVersion:3953,size:[3,1,1],palette:[{Name:stone}],blocks:[{pos:[0,0,0],state:0},{pos:[2,0,0],state:0}],entities:[
        {pos:[.5d,1.03125d,.5d],nbt:{id:"minecraft:item_frame",Facing:1b,ItemRotation:1b,Item:{id:"minecraft:arrow"}}},
        {pos:[1.03125d,.5d,.5d],nbt:{id:"minecraft:item_frame",Facing:5b}},
        {pos:[2.5d,1d,.5d],nbt:{id:"minecraft:cow",Pos:[102.5d,71d,50.5d],leash:[I;100,70,50],home_pos:[I;900,70,50]}}]})");
    const nbt::Value turned = exported(worldWith(room, "90"), inFirstChunk()).chunk("entities");
    BOOST_TEST(
        holdsNbt(turned, "{Entities:[{Facing:1b,ItemRotation:3b,TileY:65},{Facing:3b,TileZ:1},{leash:[I;0,64,0]}]}"));
    BOOST_TEST(!turned["Entities"].items().at(2)["home_pos"]);
}

BOOST_AUTO_TEST_CASE(blocks_from_before_1_13_are_converted_and_joined_in_every_format)
{
    BOOST_TEST(blocksIn(worldWith(caseFile("legacy-colours/room.schematic"))) == boost::json::parse(R"({
        "minecraft:blue_bed[facing=south,occupied=false,part=foot]":1,"minecraft:red_banner[rotation=0]":1,
        "minecraft:creeper_head[rotation=4]":1,"minecraft:potted_cactus":1,"minecraft:note_block[note=12,powered=false]":1})")
                                                                                     .as_object());

    const std::string world =
        worldWith(fileOf(R"({DataVersion:1343,size:[9,2,1],palette:[{Name:wool,Properties:{color:red}},
        {Name:spruce_fence,Properties:{north:"false",east:"false",south:"false",west:"false"}},{Name:chest,Properties:{facing:north}},
        {Name:wooden_door,Properties:{facing:west,half:lower,hinge:left,open:"true",powered:"false"}},
        {Name:wooden_door,Properties:{facing:north,half:upper,hinge:right,open:"false",powered:"false"}},
        {Name:double_plant,Properties:{variant:paeonia,half:lower}},{Name:double_plant,Properties:{variant:sunflower,half:upper}},
        {Name:standing_sign,Properties:{rotation:"3"}},{Name:snow}],blocks:[{pos:[0,0,0],state:0},{pos:[1,0,0],state:1},
        {pos:[3,0,0],state:2,nbt:{id:"minecraft:chest",Items:[{Slot:0b,id:"minecraft:dye",Damage:4s,Count:9b}]}},{pos:[4,0,0],state:2},
        {pos:[5,0,0],state:3},{pos:[5,1,0],state:4},{pos:[6,0,0],state:5},{pos:[6,1,0],state:6},
        {pos:[7,0,0],state:7,nbt:{id:Sign,Text1:'{"text":"Old"}',Text2:plain,Text3:"",Text4:"null"}},{pos:[8,0,0],state:8}]})"));
    for (const auto& [place, state] :
         {std::pair("0,64,0", "red_wool"),
          {"1,64,0", "spruce_fence[east=false,north=false,south=false,west=true]"},
          {"3,64,0", "chest[facing=north,type=left]"},
          {"4,64,0", "chest[facing=north,type=right]"},
          {"5,64,0", "oak_door[facing=west,half=lower,hinge=right,open=true,powered=false]"},
          {"5,65,0", "oak_door[facing=west,half=upper,hinge=right,open=true,powered=false]"},
          {"6,65,0", "peony[half=upper]"},
          {"7,64,0", "oak_sign[rotation=3]"},
          {"8,64,0", "snow_block"}})
        BOOST_TEST(stateIn(world, place) == state);
    const Export out = exported(world, inFirstChunk());
    BOOST_TEST(holdsNbt(
        out.chunk(),
        R"({DataVersion:2860,block_entities:[{Items:[{id:"minecraft:lapis_lazuli",Count:9b}]},{id:"minecraft:chest"},
        {id:"minecraft:sign",Text1:'{"text":"Old"}',Text2:'"plain"',Text3:'""',Text4:'""'}]})"));
    BOOST_TEST(out.warnings() == "[]");
}

BOOST_AUTO_TEST_CASE(block_entities_get_their_ids_and_a_data_version_that_suits_them_all)
{
    const std::string world = worldWith(caseFile("no-id/noid.litematic"));
    BOOST_TEST(holdsNbt(
        exported(world, inFirstChunk()).chunk(),
        R"({DataVersion:3120,block_entities:[{id:"minecraft:chest",Items:[{id:"minecraft:diamond",Count:64b}]}]})"));
    runJson({"import", world, caseFile("newer-sign/sign.nbt"), "--at", "2,64,0"});
    const Export both = exported(world, inFirstChunk());
    BOOST_TEST(both.report.at("release") == "1.21.5");
    BOOST_TEST(holdsNbt(
        both.chunk(),
        R"({DataVersion:4325,block_entities:[{Items:[{count:64}]},{front_text:{messages:["Hello there","","",""]}}]})"));
}

BOOST_AUTO_TEST_CASE(fences_that_state_no_joins_are_exported_as_the_view_shows_them)
{
    const std::string world = newWorld({"--generator", "flat", "--set", "surface=oak_fence"});
    BOOST_TEST(
        blocksIn(worldOn(exported(world, {"--box", "0,0,0,47,99,47"}).path), "0,63,0,47,63,47") ==
        boost::json::parse(R"({"minecraft:oak_fence[east=true,north=true,south=true,west=true]":2304})").as_object());
}

BOOST_AUTO_TEST_CASE(luanti_nodes_are_oriented_like_their_blocks)
{
    const std::string turned =
        worldWith(exported(worldWith(caseFile("mts-turn/steps.mts"), "90"), {"--box", "0,64,0,0,64,2"}, "mts").path);
    BOOST_TEST(blocksIn(turned) ==
               boost::json::parse(
                   R"({"stairs:stair_wood[param2=1]":1,"default:torch_wall[param2=2]":1,"default:chest[param2=1]":1})")
                   .as_object());

    const std::string world = newWorld({"--generator", "void"});
    const std::vector<std::pair<std::string, std::string>> pairs{
        {"oak_stairs[facing=west,half=bottom]", "stairs:stair_wood[param2=3]"},
        {"oak_stairs[facing=east,half=top]", "stairs:stair_wood[param2=23]"},
        {"oak_slab[type=top]", "stairs:slab_wood[param2=20]"},
        {"torch", "default:torch[param2=1]"},
        {"wall_torch[facing=south]", "default:torch_wall[param2=4]"},
        {"chest[facing=west]", "default:chest[param2=1]"},
        {"oak_log[axis=x]", "default:tree[param2=12]"},
        {"ladder[facing=east]", "default:ladder_wood[param2=3]"}};
    for (std::size_t x = 0; x < pairs.size(); ++x)
        runJson({"edit", world, "fill", "--box", std::format("{0},64,0,{0},64,0", 2 * x), "--block", pairs[x].first});
    const std::string nodes = worldWith(exported(world, {"--box", "0,64,0,15,64,0"}, "mts").path);
    const std::string blocks = worldOn(exported(nodes, inFirstChunk()).path);
    for (std::size_t x = 0; x < pairs.size(); ++x) {
        BOOST_TEST(stateIn(nodes, std::format("{},64,0", 2 * x)) == pairs[x].second);
        BOOST_TEST(stateIn(blocks, std::format("{},64,0", 2 * x)) == pairs[x].first);
    }
}

BOOST_AUTO_TEST_CASE(a_format_is_read_or_identified_in_the_error)
{
    BOOST_TEST(runJson({"inspect", caseFile("misleading-refusals/hut.snbt")}).at("non_air") == 1);
    BOOST_TEST(runJson({"inspect", caseFile("palette-26.3/hut.nbt")}).at("non_air") == 2);
    save(root / "log.SNBT", "\xef\xbb\xbf{\r\n size: [1, 1, 1],\r\n DataVersion: 3953,\r\n data: [{pos: [0, 0, 0], "
                            "state: \"minecraft:oak_log{axis:x}\"},]\r\n}\r\n");
    BOOST_TEST(stateIn(worldWith(root / "log.SNBT"), "0,64,0") == "oak_log[axis=x]");
    save(root / "broken.snbt", "{\n size: [1 1]\n}");
    save(root / "deep.snbt", "{a:" + std::string(100'000, '['));
    save(root / "house.obj", "\nv 0 0 0\n");
    save(root / "island", deflated(std::string("\xac\xed\0\x05sr", 6), Wrapper::Gzip));
    for (const auto& [file, name] : {std::pair<Word, const char*>(caseFile("misleading-refusals/hut.bp"), "Axiom"),
                                     {caseFile("misleading-refusals/tree.bo3"), "BO3"},
                                     {caseFile("misleading-refusals/linear"), "Linear"},
                                     {caseFile("misleading-refusals/linear/region/r.0.0.linear"), "Linear"},
                                     {root / "house.obj", "a mesh"},
                                     {root / "island", "WorldPainter"},
                                     {root / "broken.snbt", "line 2"},
                                     {root / "deep.snbt", "512"}})
        checkRefusal(run({"inspect", file}), 1, name);
    BOOST_TEST(mentions(serialize(runJson({"plugin", "list", "--plugin-dir", caseFile("lua-latin1/hill")})),
                        "C\xef\xbf\xbdte"));
}

BOOST_AUTO_TEST_CASE(a_model_too_large_for_magicavoxel_warns)
{
    const std::string world = newWorld({"--generator", "flat"});
    BOOST_TEST(exported(world, {"--box", "0,63,0,1999,63,0"}, "vox").warnings() == "[]");
    BOOST_TEST(mentions(exported(world, {"--box", "0,63,0,2000,63,0"}, "vox").warnings(), "MagicaVoxel"));
}

BOOST_AUTO_TEST_SUITE_END()
