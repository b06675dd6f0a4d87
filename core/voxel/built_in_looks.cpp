#include "voxel/built_in_looks.hpp"

#include <initializer_list>

namespace terrane {
namespace {

using Table = std::vector<std::pair<std::string, BlockLook>>;
using Colours = std::initializer_list<std::pair<std::string_view, Colour>>;

/// Blocks that differ in name and colour alone.
void addFamily(Table& table, std::string_view suffix, BlockLook look, Colours colours)
{
    for (const auto& [name, colour] : colours) {
        look.colour = colour;
        table.emplace_back(std::format("minecraft:{}{}", name, suffix), look);
    }
}

void addGround(Table& table)
{
    addFamily(table, "", {.pattern = TERRANE_PATTERN_ROCK},
              {{"stone", 0x868583},
               {"andesite", 0x7b7e7e},
               {"granite", 0x9d7161},
               {"diorite", 0xbebcb8},
               {"deepslate", 0x4e4e54},
               {"tuff", 0x6e7068},
               {"calcite", 0xdedfd9},
               {"sandstone", 0xd6c693},
               {"red_sandstone", 0xb8662c},
               {"obsidian", 0x1d162b}});
    addFamily(table, "", {.pattern = TERRANE_PATTERN_TURF, .tinted = true}, {{"grass_block", 0xffffff}});
    addFamily(table, "", {.pattern = TERRANE_PATTERN_TURF}, {{"podzol", 0x6b5230}, {"dirt_path", 0xa08650}});
    addFamily(table, "", {.pattern = TERRANE_PATTERN_COARSE},
              {{"dirt", 0x83603f},
               {"coarse_dirt", 0x7c6044},
               {"mud", 0x4a423c},
               {"gravel", 0x8b8580},
               {"moss_block", 0x5b7a33},
               {"bedrock", 0x3c3c3e}});
    addFamily(table, "", {.pattern = TERRANE_PATTERN_FINE},
              {{"sand", 0xe0d1a0},
               {"red_sand", 0xc47638},
               {"clay", 0x9fa5b0},
               {"terracotta", 0xa5633f},
               {"snow_block", 0xf2f6fa},
               {"ice", 0xa9cdf0},
               {"packed_ice", 0x93b8e8}});
    addFamily(table, "_ore", {.pattern = TERRANE_PATTERN_ORE},
              {{"coal", 0x26262a},
               {"copper", 0xc9774d},
               {"iron", 0xd4ab8c},
               {"gold", 0xf5d23c},
               {"redstone", 0xd1231b},
               {"lapis", 0x2850bd},
               {"diamond", 0x62e6e0},
               {"emerald", 0x2fcf66}});
    addFamily(table, "", {.form = Form::Water, .pattern = TERRANE_PATTERN_WATER}, {{"water", 0x2a72b4}});
}

void addMasonry(Table& table)
{
    addFamily(table, "", {.pattern = TERRANE_PATTERN_COBBLES},
              {{"cobblestone", 0x80807e}, {"mossy_cobblestone", 0x6d7c5e}});
    addFamily(
        table, "", {.pattern = TERRANE_PATTERN_BRICKS},
        {{"bricks", 0xa5573f}, {"stone_bricks", 0x8a8a88}, {"deepslate_bricks", 0x4b4b50}, {"mud_bricks", 0x8f6f52}});
    addFamily(
        table, "", {.pattern = TERRANE_PATTERN_FINE},
        {{"smooth_stone", 0xa2a2a2}, {"quartz_block", 0xece7df}, {"iron_block", 0xd9dadc}, {"gold_block", 0xf2cb3d}});
    addFamily(table, "", {.form = Form::Glass, .pattern = TERRANE_PATTERN_GLASS}, {{"glass", 0xd8eef5}});
    addFamily(table, "", {.pattern = TERRANE_PATTERN_COBBLES, .emission = 15},
              {{"glowstone", 0xffd98a}, {"sea_lantern", 0xcdf0e8}, {"lava", 0xff7a1a}});
}

void addVegetation(Table& table)
{
    addFamily(table, "_planks", {.pattern = TERRANE_PATTERN_PLANKS},
              {{"oak", 0xb08b54},
               {"spruce", 0x775734},
               {"birch", 0xd0bd83},
               {"jungle", 0xa97a55},
               {"acacia", 0xb15f35},
               {"dark_oak", 0x4b321a},
               {"cherry", 0xe0b1aa}});
    addFamily(table, "_log", {.pattern = TERRANE_PATTERN_BARK, .vegetation = true},
              {{"oak", 0x6f5636},
               {"spruce", 0x4b3621},
               {"birch", 0xd9d7cd},
               {"jungle", 0x60502a},
               {"acacia", 0x6e665b},
               {"dark_oak", 0x403020},
               {"cherry", 0x452a33}});
    addFamily(table, "", {.pattern = TERRANE_PATTERN_BARK, .vegetation = true}, {{"cactus", 0x56873a}});

    BlockLook leaves{.form = Form::Cutout, .pattern = TERRANE_PATTERN_LEAVES, .vegetation = true};
    addFamily(table, "_leaves", leaves, {{"spruce", 0x33603f}, {"birch", 0x86a845}, {"cherry", 0xf0b0cc}});
    leaves.tinted = true;
    addFamily(table, "_leaves", leaves,
              {{"oak", 0xb4d0b0}, {"jungle", 0xa8d0a0}, {"acacia", 0xb0cca8}, {"dark_oak", 0x8cb098}});

    BlockLook plant{.form = Form::Plant, .pattern = TERRANE_PATTERN_FLOWER, .vegetation = true};
    addFamily(table, "", plant,
              {{"poppy", 0xd8342a},
               {"dandelion", 0xf8d838},
               {"cornflower", 0x5478e8},
               {"oxeye_daisy", 0xf4f4ec},
               {"allium", 0xb878e0}});
    plant.pattern = TERRANE_PATTERN_BLADES;
    addFamily(table, "", plant, {{"dead_bush", 0x8f6c3c}});
    plant.tinted = true;
    addFamily(table, "", plant, {{"short_grass", 0xffffff}, {"fern", 0xb8d8c0}});
}

void addDyed(Table& table)
{
    const Colours dyes{{"white", 0xe9ecec}, {"light_gray", 0x92928c}, {"gray", 0x43484c},    {"black", 0x1a1a1f},
                       {"brown", 0x704828}, {"red", 0xa52a24},        {"orange", 0xec7618},  {"yellow", 0xf5c42c},
                       {"lime", 0x72b81e},  {"green", 0x546e20},      {"cyan", 0x188890},    {"light_blue", 0x3eacd8},
                       {"blue", 0x363c9c},  {"purple", 0x7a2cac},     {"magenta", 0xbc48b2}, {"pink", 0xec8cac}};
    addFamily(table, "_concrete", {}, dyes);
    addFamily(table, "_wool", {.pattern = TERRANE_PATTERN_FINE}, dyes);
    addFamily(table, "_stained_glass", {.form = Form::Glass, .pattern = TERRANE_PATTERN_GLASS}, dyes);
    for (const auto& [name, dye] : dyes) {
        constexpr Colour halfClay = 0x4c2c1e;
        addFamily(table, "_terracotta", {.pattern = TERRANE_PATTERN_FINE}, {{name, (dye >> 1 & 0x7f7f7f) + halfClay}});
    }
}

} // namespace

const Table& builtInLooks()
{
    static const Table looks = [] {
        Table table;
        addGround(table);
        addMasonry(table);
        addVegetation(table);
        addDyed(table);
        return table;
    }();
    return looks;
}

} // namespace terrane
