#include "formats/block_registry.hpp"

#include "base/text.hpp"

#include <algorithm>
#include <array>

namespace terrane {
namespace {

/// Reads text such as `1.13-1.17` or `1.20-`.
VersionRange versionRangeOf(std::string_view text)
{
    const auto versionOf = [](std::string_view name) {
        const auto found = std::ranges::find(Release::all(), name, &Release::name);
        return found == Release::all().end() ? VersionRange().end : found->dataVersion;
    };
    const std::size_t dash = text.find('-');
    return {versionOf(text.substr(0, dash)), versionOf(text.substr(dash + 1))};
}

BlockType::Property propertyFromRow(std::string_view text)
{
    const std::size_t equals = text.find('=');
    BlockType::Property property{text.substr(0, equals), split(text.substr(equals + 1), '|'), {}};
    for (std::string_view& value : property.values)
        if (value.starts_with('*'))
            property.defaultValue = value = value.substr(1);
    return property;
}

} // namespace

bool VersionRange::contains(int dataVersion) const
{
    const int release = Release::of(dataVersion).dataVersion;
    return release >= first && release < end;
}

const BlockType::Property* BlockType::property(std::string_view name) const
{
    const auto found = std::ranges::find(properties, name, &Property::name);
    return found == properties.end() ? nullptr : &*found;
}

bool BlockType::allows(std::string_view name, std::string_view value) const
{
    const Property* found = property(name);
    return found != nullptr && std::ranges::contains(found->values, value);
}

BlockRegistry::BlockRegistry(Rows blocks, Rows items, Rows lootTables)
{
    for (const std::string_view row : blocks) {
        const std::vector<std::string_view> words = split(row, ' ');
        const auto colon = std::ranges::find(words, ":");
        BlockType& type = types_.emplace_back(versionRangeOf(words[0]));
        if (words[1] != "cube")
            type.occupancy = words[1] == "loose" ? BlockType::Occupancy::Replaceable : BlockType::Occupancy::Partial;
        type.blockEntity = words[2] == "-" ? "" : words[2];
        std::transform(words.begin() + 3, colon, std::back_inserter(type.properties), propertyFromRow);
        for (const std::string_view name : std::span(colon + 1, words.end()))
            blocks_[name].push_back(&type);
    }
    for (const std::string_view row : items) {
        const std::vector<std::string_view> words = split(row, ' ');
        const ItemType type{versionRangeOf(words[0]), parseNumber<int>(words[1]).value_or(1)};
        for (const std::string_view name : words | std::views::drop(2))
            items_.emplace(name, type);
    }
    for (const std::string_view row : lootTables) {
        const std::vector<std::string_view> words = split(row, ' ');
        for (const std::string_view name : words | std::views::drop(1))
            lootTables_.emplace(name, versionRangeOf(words[0]));
    }
}

const BlockRegistry& BlockRegistry::vanilla()
{
    static constexpr auto blocks = std::to_array<std::string_view>({
#include "formats/tables/blocks.inc"
    });
    static constexpr auto items = std::to_array<std::string_view>({
#include "formats/tables/items.inc"
    });
    static constexpr auto lootTables = std::to_array<std::string_view>({
#include "formats/tables/loot_tables.inc"
    });
    static const BlockRegistry registry(blocks, items, lootTables);
    return registry;
}

std::span<const BlockType* const> BlockRegistry::history(std::string_view name) const
{
    const auto found = blocks_.find(name);
    return found == blocks_.end() ? std::span<const BlockType* const>() : found->second;
}

const BlockType* BlockRegistry::find(std::string_view name, int dataVersion) const
{
    for (const BlockType* type : history(name))
        if (type->versions.contains(dataVersion))
            return type;
    return nullptr;
}

const BlockType* BlockRegistry::latest(std::string_view name) const
{
    const auto types = history(name);
    return types.empty() ? nullptr : types.back();
}

std::vector<std::string_view> BlockRegistry::blocksIn(int dataVersion) const
{
    std::vector<std::string_view> names;
    for (const auto& entry : blocks_)
        if (find(entry.first, dataVersion))
            names.push_back(entry.first);
    std::ranges::sort(names);
    return names;
}

} // namespace terrane
