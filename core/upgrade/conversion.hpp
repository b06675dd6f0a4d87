// This folder converts the NBT of items, block entities and entities between Minecraft's versions, in both directions.
#pragma once

#include "formats/nbt_value.hpp"
#include "formats/releases.hpp"

#include <set>

namespace terrane {

struct Conversion {
    int from, to;
    /// Lists what had to be left out, in words for a user, such as "the item mace".
    std::set<std::string> losses{};

    /// These predicates tell whether the conversion crosses the data version `change`, upward or downward.
    bool upgradesPast(int change) const { return from < change && change <= to; }
    bool downgradesPast(int change) const { return to < change && change <= from; }

    /// An id that changed. Neither name has a namespace.
    struct Rename {
        int version;
        std::string_view before, after;
    };
    /// Applies the renames that the conversion crosses. `renames` is sorted oldest first, and `id` has its namespace.
    std::string renamed(std::string id, std::span<const Rename> renames) const;

    /// Moves members of a compound to the names that they have after a change, or back.
    void renameMembers(nbt::Value& compound, int change,
                       std::initializer_list<std::pair<std::string_view, std::string_view>> names) const;
};

/// Returns `ItemFrame` or `maxHealth` as `item_frame` or `max_health`.
std::string snakeCaseOf(std::string_view word);
/// Returns a UUID's text as four ints, or a missing value if the text is no UUID.
nbt::Value uuidOfText(std::string text);
/// Returns the name of an attribute modifier's operation, which was a number.
nbt::Value operationNameOf(const nbt::Value& number);

/// Adds a missing `minecraft:`.
std::string withNamespace(std::string_view id);

} // namespace terrane
