#pragma once

#include "formats/releases.hpp"

#include <boost/unordered/unordered_flat_map.hpp>

#include <deque>
#include <limits>
#include <map>
#include <vector>

namespace terrane {

/// The data versions of the releases that have a block, an item or a loot table.
struct VersionRange {
    int first = 0, end = std::numeric_limits<int>::max();

    bool contains(int dataVersion) const;
};

/// Describes a block in a range of releases. Blocks with equal descriptions share one object.
struct BlockType {
    enum class Occupancy : std::uint8_t {
        Cube,
        Partial,
        /// A placed block replaces this block, as it does air, water or grass.
        Replaceable,
    };

    struct Property {
        std::string_view name;
        std::vector<std::string_view> values;
        std::string_view defaultValue;
    };

    VersionRange versions;
    Occupancy occupancy = Occupancy::Cube;
    /// The block entity's id has no namespace, and is empty if the block has none.
    std::string_view blockEntity;
    std::vector<Property> properties;

    /// Returns null if there is no such property.
    const Property* property(std::string_view name) const;
    bool allows(std::string_view name, std::string_view value) const;
};

struct ItemType {
    VersionRange versions;
    int stackSize = 64;
};

/// Returns what follows `minecraft:`, or an empty view for an id in any other namespace.
inline std::string_view vanillaName(std::string_view id)
{
    constexpr std::string_view space = "minecraft:";
    return id.starts_with(space) ? id.substr(space.size()) : std::string_view();
}

/// Returns an id as a user would type it: without `minecraft:`, and with any other namespace.
inline std::string_view shortName(std::string_view id)
{
    return vanillaName(id).empty() ? id : vanillaName(id);
}

/// An immutable list of the blocks, items and loot tables of each release from 1.13 on. Names have no namespace.
class BlockRegistry {
public:
    /// The rows have the forms of those in `formats/tables`, and must outlive the registry.
    using Rows = std::span<const std::string_view>;
    BlockRegistry(Rows blocks, Rows items, Rows lootTables);
    BlockRegistry(const BlockRegistry&) = delete;
    BlockRegistry& operator=(const BlockRegistry&) = delete;

    static const BlockRegistry& vanilla();

    /// Returns a block's types, oldest first, or none if no release has the name.
    std::span<const BlockType* const> history(std::string_view name) const;
    /// `find` and `latest` return null if there is no such block.
    const BlockType* find(std::string_view name, int dataVersion) const;
    const BlockType* latest(std::string_view name) const;
    /// Returns the block names of a version, sorted.
    std::vector<std::string_view> blocksIn(int dataVersion) const;

    /// `items` and `lootTables` cover all releases.
    const std::map<std::string_view, ItemType>& items() const { return items_; }
    const std::map<std::string_view, VersionRange>& lootTables() const { return lootTables_; }

private:
    std::deque<BlockType> types_;
    boost::unordered_flat_map<std::string_view, std::vector<const BlockType*>> blocks_;
    std::map<std::string_view, ItemType> items_;
    std::map<std::string_view, VersionRange> lootTables_;
};

} // namespace terrane
