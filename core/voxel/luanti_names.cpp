#include "voxel/luanti_names.hpp"

#include "base/text.hpp"
#include "formats/joins.hpp"
#include "voxel/param2.hpp"

#include <algorithm>
#include <array>

namespace terrane {
namespace {

struct NodePair {
    std::string_view node, block;
};

/// A lookup in either direction takes the first match.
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
    {"default:torch_wall", "wall_torch"},
    {"default:torch_ceiling", "torch"},
    {"default:sign_wall_wood", "oak_wall_sign"},
    {"default:chest_locked", "chest"},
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

/// Pairs the end of a slab's name in Minetest Game with its start in Minecraft.
constexpr auto slabMaterials = std::to_array<NodePair>({{"wood", "oak"},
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

std::string slabOrStairsState(std::string_view material, std::string_view cut, int param2)
{
    const Facedir facedir = Facedir::of(param2);
    const bool isTop = facedir.top == downward;
    if (cut == "slab")
        return std::format("{}_slab[type={}]", material, isTop ? "top" : "bottom");
    // A corner has its high part at its back and its left, which is on the right once it is upside down.
    const std::string shape =
        cut == "stair" ? "" : std::format(",shape={}_{}", cut.substr(6), isTop ? "right" : "left");
    return std::format("{}_stairs[facing={},half={}{}]", material, directionNames[facedir.back % headingCount],
                       isTop ? "top" : "bottom", shape);
}

std::string orientedStateFor(std::string_view block, Block node)
{
    const BlockType* type = BlockRegistry::vanilla().latest(block);
    const Facedir facedir = Facedir::of(param2Of(node));
    if (type->property("axis") && facedir.top < headingCount && param2KindOf(node.name()) == Param2Kind::Facedir)
        return std::format("{}[axis={}]", block, facedir.top % 2 == 0 ? "z" : "x");
    const int back = param2KindOf(node.name()) == Param2Kind::Wallmounted ? supportOf(param2Of(node)) : facedir.back;
    if (type->property("facing") && back < headingCount)
        return std::format("{}[facing={}]", block, directionNames[oppositeOf(back)]);
    return std::string(block);
}

int param2Like(const ResolvedState& block, Param2Kind kind)
{
    const int back = block.facing < 0 ? downward : oppositeOf(block.facing);
    if (kind == Param2Kind::Wallmounted)
        return wallmountedFor(back);
    if (kind == Param2Kind::None)
        return 0;
    if (const std::string_view axis = block["axis"]; axis == "x" || axis == "z")
        return Facedir{directionNamed(axis == "x" ? "east" : "north"), axis == "x" ? 0 : downward}.param2();
    if (block.kind == ResolvedState::JoinKind::Pane)
        return block.hasArm(0) || block.hasArm(2) ? 1 : 0;
    return block.facing < 0 ? 0 : Facedir{upward, back}.param2();
}

LuantiNode slabOrStairsNode(const ResolvedState& block, std::string_view material)
{
    const int top = block["half"] == "top" || block["type"] == "top" ? downward : upward;
    if (block["type"] == "double")
        return {std::format("default:{}", material)};
    if (block.kind != ResolvedState::JoinKind::Stairs)
        return {std::format("stairs:slab_{}", material), Facedir{top, 0}.param2()};
    const std::string_view shape = block["shape"];
    int back = block.facing;
    if (shape.ends_with(top == upward ? "right" : "left"))
        back = turnedBy(back, top == upward ? 1 : -1);
    return {std::format("stairs:stair_{}{}", shape == "straight" ? "" : shape.substr(0, 6), material),
            Facedir{top, back}.param2()};
}

} // namespace

std::optional<Block> minecraftBlockLike(Block node)
{
    const std::string_view name = node.name();
    if (const auto* const found = std::ranges::find(nodePairs, name, &NodePair::node); found != nodePairs.end())
        return valueOrThrow(Block::parse(orientedStateFor(found->block, node)));
    if (name.starts_with("wool:"))
        return Block::parse(std::format("{}_wool", name.substr(5))).value_or(node);
    if (name.starts_with("stairs:"))
        for (const auto& [material, stem] : slabMaterials)
            for (const std::string_view cut : {"slab", "stair", "stair_inner", "stair_outer"})
                if (name == std::format("stairs:{}_{}", cut, material))
                    return valueOrThrow(Block::parse(slabOrStairsState(stem, cut, param2Of(node))));
    return std::nullopt;
}

int param2Like(Block block, Param2Kind kind)
{
    return param2Like(ResolvedState(block.state(), true), kind);
}

std::optional<LuantiNode> luantiNodeLike(Block block)
{
    const ResolvedState facts(block.state(), true);
    const std::string_view name = vanillaName(block.name());
    if (facts.type == nullptr)
        return std::nullopt;
    if (const auto* const found = std::ranges::find(nodePairs, name, &NodePair::block); found != nodePairs.end())
        return LuantiNode{std::string(found->node), param2Like(facts, param2KindOf(found->node))};
    if (name.ends_with("_wool"))
        return LuantiNode{std::format("wool:{}", name.substr(0, name.size() - 5))};
    for (const auto& [material, stem] : slabMaterials)
        if (name == std::format("{}_slab", stem) || name == std::format("{}_stairs", stem))
            return slabOrStairsNode(facts, material);
    return std::nullopt;
}

} // namespace terrane
