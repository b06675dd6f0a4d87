#include "datapack/data/blocks.hpp"

#include "base/spelling.hpp"
#include "base/text.hpp"

namespace terrane::worldgen {
namespace {

Blocks::Matter matterOf(const StateText& state)
{
    const auto isAmong = [name = vanillaName(state.name)](std::initializer_list<std::string_view> names) {
        return std::ranges::contains(names, name);
    };
    if (isAmong({"air", "cave_air", "void_air"}))
        return Blocks::Matter::Air;
    const bool isWet = state["waterlogged"] == "true" ||
                       isAmong({"water", "lava", "bubble_column", "kelp", "kelp_plant", "seagrass", "tall_seagrass"});
    return isWet ? Blocks::Matter::Fluid : Blocks::Matter::Solid;
}

} // namespace

Blocks::Blocks(GameData& data) : data_(data)
{
    add("air");
}

const BlockType* Blocks::typeOf(std::string_view name) const
{
    return BlockRegistry::vanilla().find(vanillaName(name), Release::of(data_.dataVersion()).dataVersion);
}

BlockId Blocks::add(StateText state)
{
    if (const BlockType* type = typeOf(state.name)) {
        // The game, too, reads a property that the block lacks as its default.
        std::erase_if(state.properties,
                      [&](const auto& property) { return !type->allows(property.first, property.second); });
        for (const BlockType::Property& property : type->properties)
            state.properties.emplace(property.name, property.defaultValue);
    }
    const auto [entry, isNew] = numbers_.emplace(state.text(), static_cast<BlockId>(size()));
    if (!isNew)
        return entry->second;
    if (constexpr std::size_t maxStates = 60'000; size() == maxStates)
        throwError(ErrorCode::TooLarge, "the packs use more than the limit of {} block states", maxStates);
    for (BlockSet& set : sets_ | std::views::values)
        set.members_.push_back(set.names_.contains(state.name) ? 1 : 0);
    matters_.push_back(matterOf(state));
    states_.push_back(std::move(state));
    return entry->second;
}

BlockId Blocks::read(const Json& state)
{
    const Json name = state.isText() ? state : state.either("Name", "id");
    StateText parsed(name.text().contains('[') ? withNamespace(name.text()) : name.id());
    if (state.has("Properties") || state.has("properties"))
        for (const auto& [key, value] : state.either("Properties", "properties").entries())
            parsed.properties[std::string(key)] = value.spelled();
    const std::string_view vanilla = vanillaName(parsed.name);
    // A game that is newer than the registry may have any block.
    if (!vanilla.empty() && BlockRegistry::vanilla().history(vanilla).empty() && data_.dataVersion() < since::java263)
        name.fail("there is no block {:?}; did you mean {:?}?", vanilla,
                  nearestSpelling(vanilla, BlockRegistry::vanilla().blocksIn(data_.dataVersion())));
    return add(std::move(parsed));
}

const BlockSet& Blocks::setOf(std::span<const std::string> names)
{
    const auto [entry, isNew] = sets_.try_emplace({names.begin(), names.end()});
    BlockSet& set = entry->second;
    if (isNew) {
        set.names_ = entry->first;
        for (const StateText& known : states_)
            set.members_.push_back(set.names_.contains(known.name) ? 1 : 0);
    }
    return set;
}

const BlockSet& Blocks::tag(std::string_view id)
{
    const std::vector<std::string>* names = data_.tag("block", withNamespace(id));
    return setOf(names != nullptr ? *names : std::span<const std::string>());
}

} // namespace terrane::worldgen
