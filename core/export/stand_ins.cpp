#include "export/stand_ins.hpp"

#include "base/spelling.hpp"
#include "base/text.hpp"
#include "formats/legacy.hpp"
#include "upgrade/block_entities.hpp"
#include "voxel/look_rules.hpp"
#include "voxel/luanti_names.hpp"

namespace terrane {
namespace {

using Note = WrittenBlock::Note;

/// The registry starts at 1.13, and what 1.12 has is a part of that.
bool versionHas(std::string_view state, int from, int to)
{
    if (to < dataVersions::namedBlocks)
        return legacyBlockOf(convertState(state, from, dataVersions::current)).has_value();
    return !FittedState(state, from, to).lacksBlock;
}

Block solidBlockLike(Colour colour, int to)
{
    // A colour never makes an export need a later release.
    const int limit = std::min(to, dataVersions::current);
    return nearestSolidBlock(colour,
                             [&](Block block) { return versionHas(block.state(), dataVersions::current, limit); });
}

Block blockLooking(const BlockLook& look, int to)
{
    switch (look.form) {
    case Form::Empty: return {};
    case Form::Water: return orAbort(Block::parse("water"));
    case Form::Glass: return orAbort(Block::parse("glass"));
    case Form::Plant: return orAbort(Block::parse("short_grass"));
    default: return look.slight ? Block() : solidBlockLike(look.colourUnder(defaultTint), to);
    }
}

/// Looks for a block of the same family, such as stairs for stairs, and takes the one of the nearest colour.
StateText relativeOf(const StateText& lacking, const BlockLooks& looks, int to)
{
    const BlockRegistry& registry = BlockRegistry::vanilla();
    const BlockLook look = looks.of(orAbort(Block::parse(lacking.name)));
    const auto familyOf = [](std::string_view name) {
        return std::pair(name.substr(name.rfind('_') + 1),
                         std::pair(name.contains("wall_"), name.starts_with("potted_")));
    };
    std::pair best(std::numeric_limits<int>::max(), blockLooking(look, to));
    for (const std::string_view name :
         registry.blocksIn(std::min(std::max(to, dataVersions::java113), dataVersions::current))) {
        if (familyOf(name) != familyOf(vanillaName(lacking.name)) || name.ends_with("_block"))
            continue;
        const Block other = orAbort(Block::parse(name));
        const BlockLook otherLook = looks.of(other);
        if (const int gap = squaredColourGap(otherLook.colourUnder(defaultTint), look.colourUnder(defaultTint));
            gap < best.first && otherLook.form == look.form && !name.starts_with("infested") &&
            versionHas(other.state(), to, to))
            best = {gap, other};
    }
    StateText relative = lacking;
    relative.name = best.second.name();
    return relative;
}

/// Gives one of Minecraft's blocks for a colour, a node or a generator's own block. Any other stays.
std::pair<Block, Note> vanillaBlockFor(Block block, const BlockLooks& looks, int to)
{
    const std::string name(block.name());
    const bool isDeclared = looks.declared().contains(name);
    if (name.starts_with("minecraft:") && (!isDeclared || StateText(name).type() != nullptr))
        return {block, {}};
    if (name.starts_with("color:"))
        return {solidBlockLike(looks.of(block).colour, to), {"colours become the nearest solid blocks", {}, {}}};
    if (const std::optional<Block> like = minecraftBlockLike(block))
        return {*like, {"Luanti's nodes become the blocks most like them", name, {}}};
    if (isDeclared)
        return {blockLooking(looks.of(block), to),
                {"the generator's own blocks become those most like them", name, {}}};
    if (to < dataVersions::namedBlocks && name.starts_with("legacy:"))
        return {block, {}};
    return {block,
            {"blocks that are not Minecraft's own keep their names", name, "install their mods, or replace them"}};
}

} // namespace

WrittenBlock::WrittenBlock(Block block, int from, int to, const BlockLooks& looks, bool isLimitFixed) : state("")
{
    std::tie(block, note) = vanillaBlockFor(block, looks, to);
    const bool isLegacy = to < dataVersions::namedBlocks;
    const std::string_view release = Release::of(to).name;
    // A chunk of 1.12 is written from today's names.
    FittedState fitted(block.state(), from, isLegacy ? dataVersions::current : to);
    const std::string name(vanillaName(fitted.state.name));
    const std::optional<int> first = firstVersionWith(fitted.isWhole() && !isLegacy ? "" : block.state(), from);
    const std::string advice = first && !isLimitFixed
                                   ? std::format("export for {} or later, or replace it", Release::of(*first).name)
                                   : "replace it";

    if (!fitted.isWhole() && from > Release::all().back().dataVersion && to >= Release::all().back().dataVersion) {
        note = {std::format("blocks from a later release than {} are written as they are", release), name,
                "open it only in that release"};
        fitted.state = StateText(block.state());
    } else if (!name.empty() && !versionHas(block.state(), from, to)) {
        StateText wanted = fitted.state;
        const bool isMisspelt = wanted.type() == nullptr;
        if (const std::string_view meant =
                nearestSpelling(name, BlockRegistry::vanilla().blocksIn(Release::all().back().dataVersion));
            isMisspelt && editDistance(name, meant) <= 2)
            wanted.name = withNamespace(meant);
        if (!versionHas(wanted.text(), dataVersions::current, to))
            wanted = relativeOf(wanted, looks, to);
        fitted = FittedState(wanted.text(), dataVersions::current, isLegacy ? dataVersions::current : to);
        note = {std::format("Minecraft {} lacks {}, so it becomes {}", release, name, vanillaName(fitted.state.name)),
                {},
                isMisspelt ? std::format("no release has it, so replace \"{}!\"", name) : advice};
    } else if (!fitted.lost.empty()) {
        note = {std::format("Minecraft {} lacks these properties of {}, so they are left out", release, name),
                joined(fitted.lost, ","), advice};
    } else if (isLegacy && name.empty() && !block.name().starts_with("legacy:")) {
        note = {std::format("Minecraft {} numbers its blocks, so these become stone", release),
                std::string(block.name()), "replace them"};
    }
    state = std::move(fitted.state);
    // The game would let leaves that no log holds decay.
    if (state.name.ends_with("_leaves") && state.type() != nullptr)
        state.properties.emplace("persistent", "true");
    blockEntity = blockEntityIdOf(state, to);
}

int versionNeededBy(Block block, int from, int release, const BlockLooks& looks)
{
    const Block vanilla = vanillaBlockFor(block, looks, release).first;
    const std::optional<int> whole = firstVersionWith(vanilla.state(), from);
    return whole ? *whole : firstVersionWith(vanilla.name(), from).value_or(0);
}

} // namespace terrane
