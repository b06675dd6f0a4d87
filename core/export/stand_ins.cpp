#include "export/stand_ins.hpp"

#include "base/spelling.hpp"
#include "base/text.hpp"
#include "formats/legacy.hpp"
#include "upgrade/block_entities.hpp"
#include "voxel/look_rules.hpp"
#include "voxel/luanti_names.hpp"

namespace terrane {
namespace {

using Note = ConvertedBlock::Note;

/// The registry starts at 1.13, and the blocks of 1.12 are a subset of it.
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

Block blockResembling(const BlockLook& look, int to)
{
    switch (look.form) {
    case Form::Empty: return {};
    case Form::Water: return valueOrThrow(Block::parse("water"));
    case Form::Glass: return valueOrThrow(Block::parse("glass"));
    case Form::Plant: return valueOrThrow(Block::parse("short_grass"));
    default: return look.isSmall ? Block() : solidBlockLike(look.colourUnder(defaultTint), to);
    }
}

/// Swaps a name's wood for the nearest in colour that a version has, so that a house stays of one wood.
std::string inAvailableWood(std::string name, const BlockLooks& looks, int to)
{
    const BlockRegistry& registry = BlockRegistry::vanilla();
    const std::size_t start = name.starts_with("stripped_") || name.starts_with("potted_") ? name.find('_') + 1 : 0;
    std::size_t end = name.find('_', start);
    while (end != std::string::npos && registry.latest(name.substr(start, end - start) + "_planks") == nullptr)
        end = name.find('_', end + 1);
    const auto planksOf = [](std::string_view wood) {
        return valueOrThrow(Block::parse(std::format("{}_planks", wood)));
    };
    if (end == std::string::npos)
        return name;
    const Block planks = planksOf(name.substr(start, end - start));
    const auto has = [&](Block block) { return versionHas(block.state(), dataVersions::current, to); };
    constexpr auto oldestWoods =
        std::to_array<std::string_view>({"oak", "spruce", "birch", "jungle", "acacia", "dark_oak"});
    if (!has(planks))
        name.replace(start, end - start, std::ranges::min(oldestWoods, {}, [&](std::string_view wood) {
                         return squaredColourDistance(looks.of(planksOf(wood)).colour, looks.of(planks).colour);
                     }));
    constexpr auto substitutes =
        std::to_array<std::pair<std::string_view, std::string_view>>({{"_hanging_sign", "_sign"},
                                                                      {"_stem", "_log"},
                                                                      {"_hyphae", "_wood"},
                                                                      {"_propagule", "_sapling"},
                                                                      {"_fungus", "_sapling"},
                                                                      {"_mosaic", "_planks"},
                                                                      {"_mosaic_slab", "_slab"},
                                                                      {"_mosaic_stairs", "_stairs"},
                                                                      {"_block", "_log"},
                                                                      {"_shelf", "_trapdoor"}});
    for (const auto& [ending, like] : substitutes)
        if (name.ends_with(ending) && !has(valueOrThrow(Block::parse(name))))
            name.replace(name.size() - ending.size(), ending.size(), like);
    return name;
}

/// Looks for a block of the same family, such as stairs for stairs, and takes the one of the nearest colour.
StateText similarBlockFor(StateText missing, const BlockLooks& looks, int to)
{
    const BlockRegistry& registry = BlockRegistry::vanilla();
    const BlockLook look = looks.of(valueOrThrow(Block::parse(missing.name)));
    const std::string own(vanillaName(missing.name));
    missing.name = withNamespace(inAvailableWood(own, looks, to));
    if (versionHas(missing.name, dataVersions::current, to))
        return missing;
    // An iron door or a weighted plate would not work as the others do.
    const auto familyOf = [](std::string_view name) {
        return std::tuple(name.substr(name.rfind('_') + 1), name.contains("wall_"), name.starts_with("potted_"),
                          name.contains("hanging_"),
                          name.contains("weighted_") || (name.starts_with("iron_") && name.ends_with("door")));
    };
    std::pair best(std::numeric_limits<int>::max(), blockResembling(look, to));
    // Grass can stand only on soil.
    if (own.starts_with("potted_") || own.contains("hanging_") || own == "cactus_flower")
        best.second = valueOrThrow(Block::parse(own.starts_with("potted_") ? "flower_pot" : "air"));
    for (const std::string_view name :
         registry.blocksIn(std::min(std::max(to, dataVersions::java113), dataVersions::current))) {
        if (familyOf(name) != familyOf(own) || name.ends_with("_block"))
            continue;
        const Block other = valueOrThrow(Block::parse(name));
        const BlockLook otherLook = looks.of(other);
        if (const int distance =
                squaredColourDistance(otherLook.colourUnder(defaultTint), look.colourUnder(defaultTint));
            distance < best.first && otherLook.form == look.form && !name.starts_with("infested") &&
            versionHas(other.state(), to, to))
            best = {distance, other};
    }
    missing.name = best.second.name();
    return missing;
}

/// Returns a vanilla block for a colour, a Luanti node or a generator's own block. Other blocks are unchanged.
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
        return {blockResembling(looks.of(block), to),
                {"the generator's own blocks become those most like them", name, {}}};
    if (to < dataVersions::namedBlocks && name.starts_with("legacy:"))
        return {block, {}};
    return {block,
            {"blocks that are not Minecraft's own keep their names", name, "install their mods, or replace them"}};
}

} // namespace

ConvertedBlock::ConvertedBlock(Block block, int from, int to, const BlockLooks& looks, bool isReleaseFixed) : state("")
{
    std::tie(block, note) = vanillaBlockFor(block, looks, to);
    const bool isLegacy = to < dataVersions::namedBlocks;
    const std::string_view release = Release::of(to).name;
    // A chunk of 1.12 is written from today's names.
    FittedState fitted(block.state(), from, isLegacy ? dataVersions::current : to);
    const std::string name(vanillaName(fitted.state.name));
    const std::optional<int> first = firstVersionWith(fitted.isLossless() && !isLegacy ? "" : block.state(), from);
    const std::string advice = first && !isReleaseFixed
                                   ? std::format("export for {} or later, or replace it", Release::of(*first).name)
                                   : "replace it";

    if (!fitted.isLossless() && from > Release::newest().dataVersion && to >= Release::newest().dataVersion) {
        note = {std::format("blocks from a later release than {} are written as they are", release), name,
                "open it only in that release"};
        fitted.state = StateText(block.state());
    } else if (!name.empty() && !versionHas(block.state(), from, to)) {
        StateText wanted = fitted.state;
        const bool isMisspelt = wanted.type() == nullptr;
        if (const std::string_view meant =
                nearestSpelling(name, BlockRegistry::vanilla().blocksIn(Release::newest().dataVersion));
            isMisspelt && editDistance(name, meant) <= 2)
            wanted.name = withNamespace(meant);
        if (!versionHas(wanted.text(), dataVersions::current, to))
            wanted = similarBlockFor(wanted, looks, to);
        fitted = FittedState(wanted.text(), dataVersions::current, isLegacy ? dataVersions::current : to);
        note = {std::format("Minecraft {} lacks {}, so it becomes {}", release, name, vanillaName(fitted.state.name)),
                {},
                isMisspelt ? std::format("no release has it, so replace \"{}!\"", name) : advice};
    } else if (!fitted.lost.empty()) {
        note = {std::format("Minecraft {} lacks these properties of {}, so they are left out", release, name),
                joined(fitted.lost, ","), first ? advice : "no release has them, so nothing is lost"};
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
