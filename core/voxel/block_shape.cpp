#include "voxel/block_shape.hpp"

#include "base/text.hpp"

#include <algorithm>
#include <functional>

namespace terrane {
namespace {

using Part = BlockShape::Part;
using Parts = BlockShape::Parts;

constexpr std::array<std::string_view, 4> sides{"north", "east", "south", "west"};
constexpr std::uint32_t handleColour = 0x6f5636;

/// A block's properties. Shapes are written facing north.
struct ShapeState {
    const Block::Properties& properties;

    std::string_view operator[](std::string_view key) const { return propertyOf(properties, key); }
    bool is(std::string_view key) const { return (*this)[key] == "true"; }
};

Parts turned(Parts parts, std::ptrdiff_t quarters)
{
    for (Part& part : parts)
        for (int turn = 0; turn < quarters % 4; ++turn)
            part = {{16 - part.max.z, part.min.y, part.min.x}, {16 - part.min.z, part.max.y, part.max.x}, part.colour};
    return parts;
}

Parts facing(const ShapeState& state, Parts parts)
{
    // A rotation counts sixteenths from the south.
    if (const auto sixteenths = parseNumber<unsigned>(state["rotation"]))
        return turned(std::move(parts), (*sixteenths % 16 + 10) / 4);
    return turned(std::move(parts), std::ranges::find(sides, state["facing"]) - sides.begin());
}

Parts upsideDownIf(bool flips, Parts parts)
{
    if (flips)
        for (Part& part : parts)
            std::tie(part.min.y, part.max.y) = std::pair(16 - part.max.y, 16 - part.min.y);
    return parts;
}

Part post(int width, int bottom, int top, std::uint32_t colour = 0)
{
    return {{8 - width / 2, bottom, 8 - width / 2}, {8 + width / 2, top, 8 + width / 2}, colour};
}

BlockShape stairs(const ShapeState& state)
{
    const std::string_view shape = state["shape"];
    const int west = shape.ends_with("right") ? 8 : 0;
    Parts parts{post(16, 0, 8),
                shape.starts_with("outer") ? Part{{west, 8, 0}, {west + 8, 16, 8}} : Part{{0, 8, 0}, {16, 16, 8}}};
    if (shape.starts_with("inner"))
        parts.push_back({{west, 8, 8}, {west + 8, 16, 16}});
    return {upsideDownIf(state["half"] == "top", facing(state, parts)), {}, true};
}

BlockShape joining(const ShapeState& state, Parts parts, const Parts& arm)
{
    BlockShape shape{std::move(parts)};
    for (int side = 0; side < 4; ++side) {
        const std::string_view joins = state[sides[side]];
        Parts reaching = turned(arm, side);
        if (joins == "tall")
            reaching.front().max.y = 16;
        if (joins.empty())
            shape.arms[side] = reaching;
        else if (joins != "false" && joins != "none")
            shape.parts.append_range(reaching);
    }
    return shape;
}

BlockShape wall(const ShapeState& state)
{
    const bool hasPost = state["up"] != "false";
    BlockShape shape =
        joining(state, hasPost ? Parts{post(8, 0, 16)} : Parts(), {{{5, 0, 0}, {11, 14, hasPost ? 4 : 8}}});
    shape.bulky = true;
    return shape;
}

BlockShape door(const ShapeState& state)
{
    Parts parts{{{0, 0, 13}, {16, 16, 16}}};
    if (state["half"] == "upper") // with a window
        parts = {{{0, 0, 13}, {16, 4, 16}},
                 {{0, 13, 13}, {16, 16, 16}},
                 {{0, 4, 13}, {3, 13, 16}},
                 {{7, 4, 13}, {9, 13, 16}},
                 {{13, 4, 13}, {16, 13, 16}}};
    const int swing = state["hinge"] == "right" ? 3 : 1;
    return {facing(state, turned(parts, state.is("open") ? swing : 0))};
}

BlockShape trapdoor(const ShapeState& state)
{
    if (state.is("open"))
        return {facing(state, {{{0, 0, 13}, {16, 16, 16}}})};
    return {upsideDownIf(state["half"] == "top", {post(16, 0, 3)})};
}

BlockShape gate(const ShapeState& state)
{
    Parts parts{{{0, 5, 7}, {2, 16, 9}}, {{14, 5, 7}, {16, 16, 9}}};
    for (const int y : {6, 12})
        parts.append_range(state.is("open") ? Parts{{{0, y, 1}, {2, y + 3, 7}}, {{14, y, 1}, {16, y + 3, 7}}}
                                            : Parts{{{2, y, 7}, {14, y + 3, 9}}});
    return {facing(state, parts)};
}

BlockShape ladder(const ShapeState& state)
{
    Parts parts{{{2, 0, 14}, {4, 16, 16}}, {{12, 0, 14}, {14, 16, 16}}};
    for (const int y : {1, 5, 9, 13})
        parts.push_back({{4, y, 14}, {12, y + 2, 15}});
    return {facing(state, parts)};
}

BlockShape rod(const ShapeState& state)
{
    const std::string_view along = state["axis"].empty() ? state["facing"] : state["axis"];
    if (along == "z" || along == "north" || along == "south")
        return {{{{7, 7, 0}, {9, 9, 16}}}};
    return {{along == "x" || along == "east" || along == "west" ? Part{{0, 7, 7}, {16, 9, 9}} : post(2, 0, 16)}};
}

BlockShape button(const ShapeState& state)
{
    if (state["face"] == "floor" || state["face"] == "ceiling")
        return {upsideDownIf(state["face"] == "ceiling", facing(state, {{{5, 0, 6}, {11, 2, 10}}}))};
    return {facing(state, {{{5, 6, 14}, {11, 10, 16}}})};
}

BlockShape bed(const ShapeState& state)
{
    Parts parts{post(16, 0, 4, handleColour), post(16, 4, 9)};
    if (state["part"] == "head")
        parts.push_back({{1, 9, 1}, {15, 10, 7}, 0xe9ecec});
    return {facing(state, parts)};
}

/// Covers each face that the block clings to.
BlockShape vine(const ShapeState& state)
{
    BlockShape shape;
    for (int side = 0; side < 4; ++side)
        if (state.is(sides[side]))
            shape.parts.append_range(turned({{{0, 0, 0}, {16, 16, 1}}}, side));
    if (state.is("up"))
        shape.parts.push_back(post(16, 15, 16));
    if (state.is("down") || shape.parts.empty())
        shape.parts.push_back(post(16, 0, 1));
    return shape;
}

BlockShape rail(const ShapeState& state)
{
    const std::string_view shape = state["shape"];
    const auto headingOf = [](std::string_view side) { return std::ranges::find(sides, side) - sides.begin(); };
    Parts parts;
    if (shape.starts_with("ascending_")) {
        // The rail climbs toward the north in four steps.
        for (int step = 0; step < 4; ++step)
            parts.append_range(Parts{{{2, 4 * step + 1, 12 - 4 * step}, {4, 4 * step + 4, 16 - 4 * step}},
                                     {{12, 4 * step + 1, 12 - 4 * step}, {14, 4 * step + 4, 16 - 4 * step}},
                                     {{0, 4 * step, 13 - 4 * step}, {16, 4 * step + 1, 15 - 4 * step}, handleColour}});
        return {turned(parts, headingOf(shape.substr(10)))};
    }
    constexpr std::array<std::string_view, 4> curves{"north_east", "south_east", "south_west", "north_west"};
    if (const auto* const curve = std::ranges::find(curves, shape); curve != curves.end())
        return {turned({{{2, 1, 0}, {4, 2, 14}},
                        {{4, 1, 12}, {16, 2, 14}},
                        {{12, 1, 0}, {14, 2, 4}},
                        {{14, 1, 2}, {16, 2, 4}},
                        {{0, 0, 1}, {11, 1, 5}, handleColour},
                        {{11, 0, 1}, {15, 1, 16}, handleColour}},
                       curve - curves.begin())};
    parts = {{{2, 1, 0}, {4, 2, 16}},
             {{12, 1, 0}, {14, 2, 16}},
             {{0, 0, 2}, {16, 1, 6}, handleColour},
             {{0, 0, 10}, {16, 1, 14}, handleColour}};
    return {turned(parts, shape == "east_west" ? 1 : 0)};
}

BlockShape chest(const ShapeState& state)
{
    constexpr std::uint32_t latchColour = 0xc8c8cc;
    const int west = state["type"] == "right" ? 0 : 1;
    const int east = state["type"] == "left" ? 16 : 15;
    const int latch = 8 + 8 * (east - 15) - 8 * (1 - west);
    return {facing(state, {{{west, 0, 1}, {east, 14, 15}},
                           {{std::max(latch - 1, 0), 7, 0}, {std::min(latch + 1, 16), 11, 1}, latchColour}})};
}

BlockShape wire(const ShapeState& state)
{
    BlockShape shape{{post(4, 0, 1)}};
    for (int side = 0; side < 4; ++side) {
        const std::string_view joins = state[sides[side]];
        if (joins != "none" && joins != "false")
            shape.parts.append_range(turned({{{7, 0, 0}, {9, 1, 6}}}, side));
        if (joins == "up")
            shape.parts.append_range(turned({{{7, 1, 0}, {9, 16, 1}}}, side));
    }
    return shape;
}

BlockShape cauldron(const ShapeState& /*state*/)
{
    BlockShape shape{{post(12, 0, 4)}};
    for (int side = 0; side < 4; ++side)
        shape.parts.append_range(turned({{{0, 0, 0}, {14, 16, 2}}}, side));
    return shape;
}

struct ShapeRule {
    /// Lists whole names, or suffixes that start with an underscore. The first matching rule wins.
    std::string_view names;
    std::function<BlockShape(const ShapeState&)> make;
};

auto fixed(Parts parts)
{
    return [parts = std::move(parts)](const ShapeState& state) { return BlockShape{facing(state, parts)}; };
}

const std::vector<ShapeRule>& shapeRules()
{
    static const std::vector<ShapeRule> rules{
        {"_stairs", stairs},
        {"_slab",
         [](const ShapeState& state) {
             return BlockShape{upsideDownIf(state["type"] == "top", {post(16, 0, 8)}), {}, true};
         }},
        {"_fence",
         [](const ShapeState& state) {
             return joining(state, {post(4, 0, 16)}, {{{7, 6, 0}, {9, 9, 6}}, {{7, 12, 0}, {9, 15, 6}}});
         }},
        {"_wall", wall},
        {"_pane", [](const ShapeState& state) { return joining(state, {post(2, 0, 16)}, {{{7, 0, 0}, {9, 16, 7}}}); }},
        {"_bars",
         [](const ShapeState& state) {
             return joining(state, {post(2, 0, 16)}, {{{7, 0, 2}, {9, 16, 4}}, {{7, 7, 0}, {9, 9, 7}}});
         }},
        {"_door", door},
        {"_trapdoor", trapdoor},
        {"_gate", gate},
        {"_carpet lily_pad", [](const ShapeState&) { return BlockShape{{post(16, 0, 1)}, {}, true}; }},
        {"snow",
         [](const ShapeState& state) {
             return BlockShape{
                 {post(16, 0, 2 * std::clamp(parseNumber<int>(state["layers"]).value_or(1), 1, 8))}, {}, true};
         }},
        {"_wall_torch", fixed({{{7, 3, 13}, {9, 10, 16}, handleColour}, {{6, 10, 11}, {10, 14, 15}}})},
        {"_torch", fixed({post(2, 0, 8, handleColour), post(4, 8, 12)})},
        {"sea_lantern jack_o_lantern", nullptr},
        {"_lantern",
         [](const ShapeState& state) {
             return BlockShape{{post(6, 0, 7), post(2, 7, state.is("hanging") ? 16 : 10, 0x3c3c44)}};
         }},
        {"ladder", ladder},
        {"_chain _rod", rod},
        {"bamboo", fixed({post(4, 0, 16)})},
        {"_button lever tripwire_hook", button},
        {"_bed", bed},
        {"vine glow_lichen sculk_vein resin_clump", vine},
        {"_rail", rail},
        {"_cauldron composter hopper", cauldron},
        {"_plate frogspawn", fixed({post(14, 0, 1)})},
        {"_wire tripwire", wire},
        {"_wall_sign _hanging_sign", fixed({{{0, 4, 14}, {16, 12, 16}}})},
        {"_sign", fixed({post(2, 0, 8), {{0, 8, 7}, {16, 16, 9}}})},
        {"_wall_banner _shelf", fixed({{{1, 0, 14}, {15, 16, 16}}})},
        {"_banner", fixed({post(2, 0, 16, handleColour), {{1, 3, 6}, {15, 16, 7}}})},
        {"piston_head", fixed({{{0, 0, 0}, {16, 16, 4}}, {{6, 6, 4}, {10, 10, 16}}})},
        {"_wall_skull _wall_head cocoa", fixed({{{4, 4, 8}, {12, 12, 16}}})},
        {"_skull _head heavy_core conduit dried_ghast turtle_egg", fixed({post(8, 0, 8)})},
        {"flower_pot", fixed({post(6, 0, 6)})},
        {"potted", fixed({post(6, 0, 6, 0x96523a), post(2, 6, 10, 0x4c7a2c), post(6, 10, 14)})},
        {"_chest", chest},
        {"_egg decorated_pot", fixed({post(14, 0, 14)})},
        {"_cake", fixed({post(14, 0, 8)})},
        {"_candle sea_pickle", fixed({post(2, 0, 7)})},
        {"_campfire", fixed({post(16, 0, 4, handleColour), post(8, 4, 11)})},
        {"_anvil", fixed({post(12, 0, 4), post(6, 4, 10), {{3, 10, 0}, {13, 16, 16}}})},
        {"repeater comparator", fixed({post(16, 0, 2)})},
        {"daylight_detector stonecutter _sensor sculk_shrieker", fixed({post(16, 0, 8)})},
        {"enchanting_table end_portal_frame end_portal", fixed({post(16, 0, 12)})},
        {"lectern brewing_stand", fixed({post(14, 0, 2), post(6, 2, 12), post(14, 12, 15)})},
        {"bell grindstone pointed_dripstone sulfur_spike _statue chorus_plant", fixed({post(8, 0, 16)})},
        {"scaffolding", fixed({post(16, 14, 16),
                               {{0, 0, 0}, {2, 14, 2}},
                               {{14, 0, 0}, {16, 14, 2}},
                               {{0, 0, 14}, {2, 14, 16}},
                               {{14, 0, 14}, {16, 14, 16}}})},
        {"nether_portal",
         [](const ShapeState& state) {
             return BlockShape{turned({{{0, 0, 6}, {16, 16, 10}}}, state["axis"] == "z" ? 1 : 0)};
         }},
    };
    return rules;
}

} // namespace

std::string_view propertyOf(const Block::Properties& properties, std::string_view key)
{
    const auto found = std::ranges::find(properties, key, &Block::Properties::value_type::first);
    return found == properties.end() ? std::string_view() : found->second;
}

std::optional<BlockShape> BlockShape::of(std::string_view name, const Block::Properties& properties)
{
    if (name.starts_with("potted_"))
        name = "potted";
    const ShapeState state{properties};
    const auto matches = [name](std::string_view pattern) {
        return pattern.starts_with('_') ? name.ends_with(pattern) || name == pattern.substr(1) : name == pattern;
    };
    for (const ShapeRule& rule : shapeRules())
        if (std::ranges::any_of(split(rule.names, ' '), matches))
            return rule.make && state["type"] != "double" ? std::optional(rule.make(state)) : std::nullopt;
    return std::nullopt;
}

} // namespace terrane
