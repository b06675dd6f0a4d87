#include "luanti/minetest_game.hpp"

#include "base/text.hpp"
#include "formats/joins.hpp"
#include "voxel/look_rules.hpp"

namespace terrane {
namespace {

using enum NodeLight::Passage;

bool matchesAny(std::string_view name, std::string_view patterns)
{
    return std::ranges::any_of(split(patterns, ' '), std::bind_front(matchesPattern, name));
}

struct LightRow {
    std::string_view patterns;
    NodeLight light;
};

/// The first match counts. Nodes without one are opaque.
constexpr auto lightRows = std::to_array<LightRow>({
    {"default:meselamp default:mese_post_light*", {Clear, 14}},
    {"fire:*", {Clear, 13}},
    {"default:torch*", {Clear, 12}},
    {"fireflies:firefly_bottle", {Clear, 9}},
    {"fireflies:firefly", {Clear, 6}},
    {"default:lava_*", {Dim, 13}},
    {"default:mese", {Dim, 3}},
    {"default:furnace_active", {Opaque, 8}},
    {"default:dirt_* default:dry_dirt* farming:*soil farming:*soil_wet farming:straw vessels:shelf", {Opaque}},
    {"stairs:*glass farming:seed_* farming:cotton_wild", {Clear}},
    {"stairs:* beds:* walls:* vessels:* farming:* doors:trapdoor* xpanes:trapdoor* flowers:waterlily* default:chest* "
     "default:*leaves default:*needles default:*berries default:*ice default:snow default:*_source default:*_flowing "
     "default:sand_with_kelp default:coral_cyan default:coral_green default:coral_pink",
     {Dim}},
    {"air doors:* xpanes:* flowers:* carts:* butterflies:* fireflies:* default:*glass default:fence_* default:ladder_* "
     "default:sign_* default:*sapling default:*seedling default:*_stem default:grass_* default:dry_* default:fern_* "
     "default:marram_* default:junglegrass default:papyrus default:apple*",
     {Clear}},
});

struct KindRow {
    std::string_view patterns, node;
};

/// These are the blocks that `luantiNodeLike` lacks, and that need no turning of their own. The first match counts.
constexpr auto kindRows = std::to_array<KindRow>({
    {"bubble_column kelp kelp_plant seagrass tall_seagrass", "default:water_source"},
    {"grass tall_grass", "default:grass_5"},
    {"large_fern", "default:fern_3"},
    {"*_dry_grass", "default:dry_grass_3"},
    {"bamboo", "default:papyrus"},
    {"*_sapling", "default:sapling"},
    {"*azalea *bush", "default:bush_leaves"},
    {"red_mushroom", "flowers:mushroom_red"},
    {"brown_mushroom", "flowers:mushroom_brown"},
    {"lily_pad", "flowers:waterlily"},
    {"wheat", "farming:wheat_8"},
    {"*fire", "fire:permanent_flame"},
    {"*rail", "carts:rail"},
    {"*_wall_torch", "default:torch_wall"},
    {"*_torch lantern soul_lantern *copper_lantern", "default:torch"},
    {"*_wall_sign", "default:sign_wall_wood"},
    {"*_chest", "default:chest"},
    {"*_furnace smoker", "default:furnace"},
    {"*_bars", "xpanes:bar"},
    {"*_pane", "xpanes:pane"},
    {"*_glass", "default:glass"},
    {"mossy_*_wall", "walls:mossycobble"},
    {"red_*_wall brick_wall granite_wall", "walls:desertcobble"},
    {"*_wall", "walls:cobble"},
    {"*_leaves", "default:leaves"},
    {"*_ice", "default:cave_ice"},
    {"powder_snow", "default:snowblock"},
    {"moss_block mycelium", "default:dirt_with_grass"},
    {"dirt_path rooted_dirt packed_mud soul_s*", "default:dirt"},
    {"farmland", "farming:soil"},
    {"cobbled_deepslate blackstone", "default:cobble"},
    {"*_red_sandstone", "default:desert_stone_block"},
    {"*_sandstone", "default:sandstone_block"},
    {"terracotta red_terracotta brown_terracotta netherrack", "default:desert_stone"},
    {"orange_terracotta", "default:desert_sandstone"},
    {"yellow_terracotta", "default:sandstone"},
    {"white_terracotta light_gray_terracotta calcite", "default:silver_sandstone"},
    {"*quartz_block quartz_*", "default:silver_sandstone_block"},
    {"*_bricks *_tiles", "default:stonebrick"},
    {"polished_* chiseled_deepslate", "default:stone_block"},
    {"*basalt dripstone_block infested_*", "default:stone"},
    {"*_obsidian", "default:obsidian"},
    {"*copper *copper_block", "default:copperblock"},
    {"*lapis_ore", "default:stone_with_tin"},
    {"*_ore", "default:stone_with_mese"},
});

/// Returns the name of a Minecraft block's wood in Minetest Game.
std::string_view woodOf(std::string_view name)
{
    for (const auto& [tree, wood] : {std::pair("spruce", "pine_wood"),
                                     {"birch", "aspen_wood"},
                                     {"jungle", "junglewood"},
                                     {"acacia", "acacia_wood"}})
        if (name.contains(tree))
            return wood;
    return "wood";
}

/// Returns the node of a block with another name and the same properties.
std::optional<LuantiNode> nodeIfNamed(Block block, std::string_view name)
{
    const Result<Block> renamed = Block::parse(std::format("{}{}", name, block.state().substr(block.name().size())));
    return renamed ? luantiNodeLike(*renamed) : std::nullopt;
}

/// Returns the candidate whose Minecraft block, with the ending added, has the nearest colour.
std::string nearestInColour(Colour colour, std::string_view candidates, std::string_view ending = {})
{
    const auto nameOf = [&](std::string_view stem) { return std::format("{}{}", stem, ending); };
    return nameOf(std::ranges::min(split(candidates, ' '), {}, [&](std::string_view stem) {
        return squaredColourDistance(colour, builtInLookOf(valueOrThrow(Block::parse(nameOf(stem)))).colour);
    }));
}

std::optional<LuantiNode> turnedFurniture(const ResolvedState& facts, std::string_view name)
{
    const int facing = std::max(facts.facing, 0);
    const auto toward = [](int heading) { return Facedir{upward, heading}.param2(); };
    const bool isMetal = name.contains("iron") || name.contains("copper");
    const bool isOpen = facts["open"] == "true";
    // An open door would need metadata to close again, so all are closed.
    if (name.ends_with("_door")) {
        const bool isRight = facts["hinge"] == "right";
        if (facts["half"] == "upper")
            return LuantiNode{"doors:hidden", toward(turnedBy(facing, isRight ? -1 : 0))};
        return LuantiNode{std::format("doors:door_{}_{}", isMetal ? "steel" : "wood", isRight ? 'b' : 'a'),
                          toward(facing)};
    }
    if (name.ends_with("_trapdoor"))
        return LuantiNode{std::format("doors:trapdoor{}{}", isMetal ? "_steel" : "", isOpen ? "_open" : ""),
                          Facedir{facts["half"] == "top" ? downward : upward, oppositeOf(facing)}.param2()};
    if (name.ends_with("_fence_gate"))
        return LuantiNode{std::format("doors:gate_{}_{}", woodOf(name), isOpen ? "open" : "closed"), toward(facing)};
    if (name.ends_with("_bed"))
        return LuantiNode{facts["part"] == "head" ? "beds:bed_top" : "beds:bed_bottom", toward(facing)};
    return std::nullopt;
}

/// Returns the nodes that a property selects, where `luantiNodeLike` goes by the name alone.
std::optional<LuantiNode> nodeByProperty(const ResolvedState& facts, std::string_view name)
{
    // Made a source, falling water would flood the land. A flowing node counts its level upward, and adds 8 if it
    // falls.
    if (const int level = parseNumber<int>(facts["level"]).value_or(0);
        level > 0 && (name == "water" || name == "lava"))
        return LuantiNode{std::format("default:{}_flowing", name), level < 8 ? 8 - level : 15};
    if (name == "grass_block" && facts["snowy"] == "true")
        return LuantiNode{"default:dirt_with_snow"};
    if (name == "glass_pane")
        return LuantiNode{"xpanes:pane"}; // It joins its neighbours by itself.
    return std::nullopt;
}

} // namespace

NodeLight NodeLight::like(const BlockLook& look)
{
    const bool isClear = !look.holdsWater() && (!look.hasBulk() || look.form == Form::Glass);
    const Passage unlessOpaque = isClear ? Clear : Dim;
    return {look.form == Form::Opaque ? Opaque : unlessOpaque, std::min<int>(look.emission, maxGlow)};
}

bool matchesPattern(std::string_view name, std::string_view pattern)
{
    const std::size_t star = pattern.find('*');
    if (star == std::string_view::npos)
        return name == pattern;
    return name.size() + 1 >= pattern.size() && name.starts_with(pattern.substr(0, star)) &&
           name.ends_with(pattern.substr(star + 1));
}

std::optional<NodeLight> lightInMinetestGame(std::string_view node)
{
    for (const auto& [patterns, light] : lightRows)
        if (matchesAny(node, patterns))
            return light;
    return matchesAny(node, "default:* wool:* bones:*") ? std::optional(NodeLight()) : std::nullopt;
}

std::optional<LuantiNode> nodeOfSameKind(Block block)
{
    const ResolvedState facts(block.state(), true);
    const std::string_view name = vanillaName(block.name());
    if (facts.type == nullptr)
        return std::nullopt;
    if (const auto node = nodeByProperty(facts, name).or_else([&] { return luantiNodeLike(block); }).or_else([&] {
            return turnedFurniture(facts, name);
        }))
        return node;
    if (name.ends_with("_fence"))
        return LuantiNode{std::format("default:fence_{}", woodOf(name))};
    if (name.ends_with("_planks"))
        return LuantiNode{"default:wood"};
    if (name.starts_with("deepslate_") && name.ends_with("_ore"))
        if (const auto ore = nodeIfNamed(block, name.substr(name.find('_') + 1)))
            return ore;
    if (endsWithAny(name, {"_log", "_wood", "_hyphae"})) {
        const std::string_view plain = name.substr(name.starts_with("stripped_") ? 9 : 0);
        return nodeIfNamed(block, std::format("{}_log", plain.substr(0, plain.rfind('_')))).or_else([&] {
            return nodeIfNamed(block, "oak_log");
        });
    }
    if (endsWithAny(name, {"_slab", "_stairs"})) {
        const BlockLook look = builtInLookOf(block);
        return nodeIfNamed(block,
                           nearestInColour(look.colour,
                                           look.pattern == TERRANE_PATTERN_PLANKS ? "oak jungle spruce acacia birch"
                                                                                  : "stone stone_brick brick sandstone",
                                           name.substr(name.rfind('_'))));
    }
    for (const auto& [patterns, node] : kindRows)
        if (matchesAny(name, patterns))
            return LuantiNode{std::string(node), param2Like(block, param2KindOf(node))};
    return std::nullopt;
}

LuantiNode nodeThatLooksLike(Block block, const BlockLook& look)
{
    if (look.holdsWater() && (!look.hasBulk() || look.form == Form::Water))
        return {"default:water_source"};
    if (look.form == Form::Plant && look.pattern == TERRANE_PATTERN_FLOWER)
        return nodeIfNamed(Block(), nearestInColour(look.colour, "poppy dandelion oxeye_daisy cornflower allium"))
            .value_or(LuantiNode{"air"});
    // Vines and roots hang, where a tuft of grass would look wrong.
    if (look.form == Form::Plant && !matchesAny(block.name(), "*vine *vines *_plant *roots *lichen *cobweb"))
        return {"default:grass_3"};
    if (!look.hasBulk())
        return {"air"};
    if (look.emission >= 10)
        return {"default:meselamp"};
    if (look.form == Form::Glass || look.form == Form::Cutout)
        return {look.form == Form::Glass ? "default:glass" : "default:leaves"};
    if (look.pattern == TERRANE_PATTERN_TURF)
        return {"default:dirt_with_grass"};
    const auto hasNode = [](Block solid) { return luantiNodeLike(solid).has_value(); };
    return luantiNodeLike(nearestSolidBlock(look.colourUnder(look.tinted ? defaultTint : 0), hasNode))
        .value_or(LuantiNode{"default:stone"});
}

} // namespace terrane
