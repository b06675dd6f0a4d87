#include "voxel/luanti_names.hpp"

#include "base/text.hpp"

#include <algorithm>
#include <array>

namespace terrane {
namespace {

struct NodePair {
    std::string_view node, block;
};

/// Each side finds its first.
constexpr auto nodePairs = std::to_array<NodePair>({
    {"default:stone", "stone"},
    {"default:cobble", "cobblestone"},
    {"default:mossycobble", "mossy_cobblestone"},
    {"default:stonebrick", "stone_bricks"},
    {"default:stone_block", "smooth_stone"},
    {"default:desert_stone", "red_sandstone"},
    {"default:sandstone", "sandstone"},
    {"default:obsidian", "obsidian"},
    {"default:dirt", "dirt"},
    {"default:dirt_with_grass", "grass_block"},
    {"default:dirt_with_coniferous_litter", "podzol"},
    {"default:sand", "sand"},
    {"default:desert_sand", "red_sand"},
    {"default:gravel", "gravel"},
    {"default:clay", "clay"},
    {"default:snow", "snow"},
    {"default:snowblock", "snow_block"},
    {"default:ice", "ice"},
    {"default:water_source", "water"},
    {"default:water_flowing", "water"},
    {"default:river_water_source", "water"},
    {"default:river_water_flowing", "water"},
    {"default:lava_source", "lava"},
    {"default:lava_flowing", "lava"},
    {"default:tree", "oak_log"},
    {"default:wood", "oak_planks"},
    {"default:leaves", "oak_leaves"},
    {"default:jungletree", "jungle_log"},
    {"default:junglewood", "jungle_planks"},
    {"default:jungleleaves", "jungle_leaves"},
    {"default:pine_tree", "spruce_log"},
    {"default:pine_wood", "spruce_planks"},
    {"default:pine_needles", "spruce_leaves"},
    {"default:acacia_tree", "acacia_log"},
    {"default:acacia_wood", "acacia_planks"},
    {"default:acacia_leaves", "acacia_leaves"},
    {"default:aspen_tree", "birch_log"},
    {"default:aspen_wood", "birch_planks"},
    {"default:aspen_leaves", "birch_leaves"},
    {"default:stone_with_coal", "coal_ore"},
    {"default:stone_with_iron", "iron_ore"},
    {"default:stone_with_copper", "copper_ore"},
    {"default:stone_with_gold", "gold_ore"},
    {"default:stone_with_diamond", "diamond_ore"},
    {"default:coalblock", "coal_block"},
    {"default:steelblock", "iron_block"},
    {"default:goldblock", "gold_block"},
    {"default:diamondblock", "diamond_block"},
    {"default:cactus", "cactus"},
    {"default:papyrus", "sugar_cane"},
    {"default:dry_shrub", "dead_bush"},
    {"default:grass_3", "short_grass"},
    {"default:fern_2", "fern"},
    {"default:chest", "chest"},
    {"default:bookshelf", "bookshelf"},
    {"default:furnace", "furnace"},
    {"default:fence_wood", "oak_fence"},
    {"default:glass", "glass"},
    {"default:brick", "bricks"},
    {"default:meselamp", "glowstone"},
    {"default:torch", "torch"},
    {"default:torch_wall", "torch"},
    {"default:ladder_wood", "ladder"},
    {"default:stone", "deepslate"},
    {"default:stone", "andesite"},
    {"default:stone", "bedrock"},
    {"default:stone", "tuff"},
    {"default:stone", "granite"},
    {"default:stone", "diorite"},
    {"default:dirt", "coarse_dirt"},
    {"default:dirt", "mud"},
    {"default:tree", "dark_oak_log"},
    {"default:tree", "cherry_log"},
    {"default:leaves", "dark_oak_leaves"},
    {"default:leaves", "cherry_leaves"},
    {"flowers:rose", "poppy"},
    {"flowers:dandelion_yellow", "dandelion"},
    {"flowers:dandelion_white", "oxeye_daisy"},
    {"flowers:geranium", "cornflower"},
    {"flowers:viola", "allium"},
    {"xpanes:pane_flat", "glass_pane"},
    {"farming:straw", "hay_block"},
    {"wool:grey", "light_gray_wool"},
    {"wool:dark_grey", "gray_wool"},
    {"wool:green", "lime_wool"},
    {"wool:dark_green", "green_wool"},
    {"wool:violet", "purple_wool"},
    {"wool:cyan", "cyan_wool"},
    {"wool:cyan", "light_blue_wool"},
});

/// As Minecraft spells the start of a slab's name, and Minetest Game the end.
constexpr auto cutMaterials = std::to_array<NodePair>({{"wood", "oak"},
                                                       {"junglewood", "jungle"},
                                                       {"pine_wood", "spruce"},
                                                       {"acacia_wood", "acacia"},
                                                       {"aspen_wood", "birch"},
                                                       {"cobble", "cobblestone"},
                                                       {"mossycobble", "mossy_cobblestone"},
                                                       {"stone", "stone"},
                                                       {"stonebrick", "stone_brick"},
                                                       {"brick", "brick"},
                                                       {"sandstone", "sandstone"}});

/// The low two bits of param2 give the heading, and from 20 up it is upside down.
std::string cutBlockLike(std::string_view material, bool isSlab, int param2)
{
    constexpr std::array headings{"north", "east", "south", "west"};
    const char* half = param2 >= 20 ? "top" : "bottom";
    return isSlab ? std::format("{}_slab[type={}]", material, half)
                  : std::format("{}_stairs[facing={},half={}]", material,
                                headings[(param2 >= 20 ? -param2 : param2) & 3], half);
}

} // namespace

std::optional<Block> minecraftBlockLike(Block node)
{
    const std::string_view name = node.name();
    if (const auto* const found = std::ranges::find(nodePairs, name, &NodePair::node); found != nodePairs.end())
        return orAbort(Block::parse(found->block));
    if (name.starts_with("wool:"))
        return Block::parse(std::format("{}_wool", name.substr(5))).value_or(node);
    const Block::Properties properties = node.properties();
    const int param2 = properties.empty() ? 0 : parseNumber<int>(properties.front().second).value_or(0) & 31;
    for (const auto& [material, stem] : cutMaterials)
        for (const bool isSlab : {true, false})
            if (name == std::format("stairs:{}_{}", isSlab ? "slab" : "stair", material))
                return orAbort(Block::parse(cutBlockLike(stem, isSlab, param2)));
    return std::nullopt;
}

std::optional<std::string> luantiNodeLike(Block block)
{
    if (!block.name().starts_with("minecraft:"))
        return std::nullopt;
    const std::string_view name = block.name().substr(10);
    if (const auto* const found = std::ranges::find(nodePairs, name, &NodePair::block); found != nodePairs.end())
        return std::string(found->node);
    if (name.ends_with("_wool"))
        return std::format("wool:{}", name.substr(0, name.size() - 5));
    for (const auto& [material, stem] : cutMaterials)
        if (name == std::format("{}_slab", stem) || name == std::format("{}_stairs", stem))
            return std::format("stairs:{}_{}", name.ends_with("slab") ? "slab" : "stair", material);
    return std::nullopt;
}

} // namespace terrane
