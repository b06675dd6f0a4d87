// The expected values come from the game's schemas in SpyglassMC/vanilla-mcdoc.

#include "support/saves.hpp"
#include "upgrade/block_entities.hpp"
#include "upgrade/entities.hpp"
#include "upgrade/items.hpp"

using namespace terrane;
using namespace terrane::testing;

namespace {

constexpr int v12 = 1343, v18 = 2975, v21 = 3953, v215 = 4325;

nbt::Value convertedText(void (*convert)(nbt::Value&, Conversion&), std::string_view text, int from, int to)
{
    nbt::Value value = nbt::parseText(text);
    Conversion conversion{from, to};
    convert(value, conversion);
    BOOST_TEST(conversion.losses.empty());
    return value;
}

} // namespace

BOOST_AUTO_TEST_SUITE(conversion_suite)

BOOST_AUTO_TEST_CASE(an_item_of_1_12_arrives_in_every_later_form_and_back)
{
    constexpr const char* sword =
        R"({id:"minecraft:iron_sword",Count:1b,Damage:7s,tag:{ench:[{id:22s,lvl:3s}],Unbreakable:1b,mine:5,
        display:{Name:'a "b"',Lore:[line]}}})";
    BOOST_TEST(holdsNbt(convertedText(convertItem, sword, v12, v18),
                        R"({Count:1b,tag:{Damage:7,Enchantments:[{id:"minecraft:sweeping",lvl:3s}],
        display:{Name:'{"text":"a \\"b\\""}',Lore:['{"text":"line"}']}}})"));
    BOOST_TEST(holdsNbt(convertedText(convertItem, sword, v12, v21),
                        R"({count:1,components:{"minecraft:damage":7,"minecraft:unbreakable":{},
        "minecraft:enchantments":{levels:{"minecraft:sweeping_edge":3}},"minecraft:custom_data":{mine:5},"minecraft:lore":['{"text":"line"}']}})"));
    nbt::Value newest = convertedText(convertItem, sword, v12, v215);
    BOOST_TEST(holdsNbt(
        newest,
        R"({components:{"minecraft:enchantments":{"minecraft:sweeping_edge":3},"minecraft:custom_name":'a "b"'}})"));
    Conversion back{v215, v12};
    convertItem(newest, back);
    BOOST_TEST(holdsNbt(newest, sword));

    for (const auto& [old, name] :
         {std::pair("id:dye,Damage:1s", "red_dye"),
          {"id:tallgrass,Damage:1s", "short_grass"},
          {"id:melon", "melon_slice"},
          {"id:stone_slab", "smooth_stone_slab"},
          {"id:35s,Damage:14s", "red_wool"},
          {"id:record_13", "music_disc_13"},
          {"id:spawn_egg,tag:{EntityTag:{id:'minecraft:zombie_pigman'}}", "zombified_piglin_spawn_egg"}})
        BOOST_TEST(convertedText(convertItem, std::format("{{{},Count:1b}}", old), v12, v215)["id"].asText() ==
                   withNamespace(name));
}

BOOST_AUTO_TEST_CASE(what_items_hold_is_converted_with_them)
{
    BOOST_TEST(holdsNbt(
        convertedText(convertItem,
                      R"({id:silver_shulker_box,Count:1b,tag:{BlockEntityTag:{Items:[{Slot:3b,id:written_book,Count:2b,
        tag:{title:T,author:A,pages:['{"text":"p","bold":true}']}}]}}})",
                      v12, v215),
        R"({id:"minecraft:light_gray_shulker_box",components:{"minecraft:container":[{slot:3,
        item:{count:2,components:{"minecraft:written_book_content":{title:{raw:T},author:A,pages:[{raw:{text:p,bold:1b}}]}}}}]}})"));
    nbt::Value chest =
        nbt::parseText("{Items:[{id:'minecraft:mace'},{id:'minecraft:stick',components:{'minecraft:food':{}}}]}");
    Conversion down{v21, v18};
    convertBlockEntity(chest, down);
    BOOST_TEST(holdsNbt(chest, "{Items:[{id:'minecraft:stick',Count:1b}]}"));
    BOOST_TEST((down.losses == std::set<std::string>{"an item's food", "the item mace"}));
}

BOOST_AUTO_TEST_CASE(signs_banners_heads_and_spawners_keep_what_they_show)
{
    constexpr const char* sign =
        R"({Text1:'{"text":"Go","clickEvent":{"action":"run_command","value":"/tp"}}',Text2:'"b"',Text3:'""',Text4:'""',Color:red})";
    nbt::Value newest = convertedText(convertBlockEntity, sign, v18, v215);
    BOOST_TEST(holdsNbt(
        newest,
        R"({front_text:{color:red,messages:[{text:Go,click_event:{action:run_command,command:"/tp"}},b,"",""]}})"));
    newest = nbt::Value::ofPayload(newest.payload());
    Conversion back{v215, v18};
    convertBlockEntity(newest, back);
    BOOST_TEST(holdsNbt(newest, sign));

    BOOST_TEST(holdsNbt(convertedText(convertBlockEntity, "{Patterns:[{Pattern:cre,Color:1}]}", v12, v21),
                        R"({patterns:[{pattern:"minecraft:creeper",color:red}]})"));
    BOOST_TEST(holdsNbt(
        convertedText(convertBlockEntity,
                      R"({Owner:{Id:"00000001-0000-0002-ffff-ffff00000004",Properties:{textures:[{Value:skin}]}}})",
                      v12, v21),
        "{profile:{id:[I;1,2,-1,4],properties:[{name:textures,value:skin}]}}"));
    BOOST_TEST(holdsNbt(
        convertedText(convertBlockEntity,
                      "{SpawnData:{id:'minecraft:snowman'},SpawnPotentials:[{Weight:2,Entity:{id:Zombie}}]}", v12, v18),
        "{SpawnData:{entity:{id:'minecraft:snow_golem'}},SpawnPotentials:[{weight:2,data:{entity:{id:'minecraft:zombie'"
        "}}}]}"));
}

BOOST_AUTO_TEST_CASE(entities_keep_their_names_their_facing_and_what_they_wear)
{
    BOOST_TEST(holdsNbt(convertedText(convertEntity, "{id:ItemFrame,Facing:1b,Item:{id:reeds,Count:1b}}", v12, v18),
                        "{id:'minecraft:item_frame',Facing:4b,Item:{id:'minecraft:sugar_cane'}}"));
    BOOST_TEST(holdsNbt(convertedText(convertEntity, "{id:painting,Facing:2b,Motive:SkullAndRoses}", v12, v21),
                        "{facing:2b,variant:'minecraft:skull_and_roses'}"));
    BOOST_TEST(holdsNbt(
        convertedText(convertEntity,
                      "{id:boat,Type:birch,Passengers:[{id:armor_stand,CustomName:Bob,ArmorItems:[{},{},{},{id:skull,"
                      "Damage:4s,Count:1b}]}]}",
                      v12, v215),
        "{id:'minecraft:birch_boat',Passengers:[{CustomName:Bob,equipment:{head:{id:'minecraft:creeper_head'}}}]}"));
}

BOOST_AUTO_TEST_CASE(creatures_keep_their_attributes_effects_owners_and_variants)
{
    constexpr const char* horse = R"({id:"minecraft:horse",Attributes:[{Name:"horse.jumpStrength",Base:0.9d},
        {Name:"generic.maxHealth",Base:28d}],ActiveEffects:[{Id:14,Duration:99}]})";
    BOOST_TEST(holdsNbt(
        convertedText(convertEntity, horse, v12, v21),
        R"({attributes:[{id:"minecraft:generic.jump_strength",base:0.9d},{id:"minecraft:generic.max_health"}]})"));
    nbt::Value newest = convertedText(convertEntity, horse, v12, v215);
    BOOST_TEST(holdsNbt(newest, R"({attributes:[{id:"minecraft:jump_strength"},{id:"minecraft:max_health",base:28d}],
        active_effects:[{id:"minecraft:invisibility",duration:99}]})"));
    Conversion back{v215, v12};
    convertEntity(newest, back);
    BOOST_TEST(holdsNbt(newest, horse));

    BOOST_TEST(
        holdsNbt(convertedText(convertEntity,
                               R"({id:"minecraft:ocelot",CatType:3,OwnerUUID:"00000001-0000-0002-ffff-ffff00000010"})",
                               v12, v21),
                 R"({id:"minecraft:cat",variant:"minecraft:siamese",Owner:[I;1,2,-1,16]})"));
    BOOST_TEST(holdsNbt(convertedText(convertBlockEntity, "{Primary:3,CookTime:5s}", v18, v215),
                        R"({primary_effect:"minecraft:haste",cooking_time_spent:5s})"));
}

BOOST_AUTO_TEST_SUITE_END()
