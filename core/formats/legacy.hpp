#pragma once

#include "formats/states.hpp"

// The numbered blocks of Minecraft before 1.13.

#include <cstdint>
#include <optional>
#include <string>

namespace terrane {

/// Holds a block's id times 16, plus its data value.
using LegacyBlock = std::uint16_t;

/// A numbered block with its other half, where a door or a tall plant keeps a part of its state.
struct LegacyCell {
    LegacyBlock block, otherHalf = 0;

    static bool needsOtherHalf(LegacyBlock block)
    {
        constexpr int tallPlant = 175;
        const int id = block >> 4;
        return id == 64 || id == 71 || (id >= 193 && id <= 197) || (id == tallPlant && (block & 8) != 0);
    }

    /// `at(dy)` must return the block `dy` above `block`.
    static LegacyCell of(LegacyBlock block, const auto& at)
    {
        if (!needsOtherHalf(block))
            return {block};
        const LegacyBlock other = at((block & 8) != 0 ? -1 : 1);
        return {block, other >> 4 == block >> 4 && (other & 8) != (block & 8) ? other : LegacyBlock()};
    }

    std::uint32_t key() const { return std::uint32_t{otherHalf} << 16 | block; }
    /// Returns the state in today's names, or nothing for an id that the game did not have.
    std::optional<std::string> state() const;
    /// Returns a state for an unknown id, such as `legacy:id_300[data=2]`. A given `name` replaces `legacy:id_300`.
    std::string placeholderState(std::string_view name = {}) const;
};

/// Returns the closest numbered block of the same name, or the block that a `placeholderState` stands for.
std::optional<LegacyBlock> legacyBlockOf(std::string_view state);

/// Converts a 1.12 state such as `minecraft:wool[color=red]`. Returns nothing for a name that 1.12 lacked.
std::optional<std::string> stateOfOldName(const StateText& old);

/// The dyes are in the order of wool's data values.
inline constexpr std::array<std::string_view, 16> dyeNames{
    "white",      "orange", "magenta", "light_blue", "yellow", "lime",  "pink", "gray",
    "light_gray", "cyan",   "purple",  "blue",       "brown",  "green", "red",  "black"};
/// The skulls are in the order of their `SkullType`.
inline constexpr std::array<std::string_view, 6> skullNames{"skeleton_skull", "wither_skeleton_skull", "zombie_head",
                                                            "player_head",    "creeper_head",          "dragon_head"};

/// Beds, banners, heads, flower pots and note blocks kept a part of their state in their block entities.
bool isDecidedByBlockEntity(LegacyBlock block);
/// Completes a state from `LegacyCell` with what its block entity holds. Other states are returned unchanged.
std::string withBlockEntityApplied(std::string_view state, nbt::Tag blockEntity);

struct LegacyItem {
    std::string name;
    int damage = 0;
};
/// These two functions convert item names, without a namespace, to and from 1.13. They return nothing for an item that
/// kept its name.
std::optional<std::string_view> flattenedItem(const LegacyItem& old);
std::optional<LegacyItem> legacyItemOf(std::string_view name);
/// Before 1.8, an item that is a block had the block's number in place of a name.
std::optional<std::string_view> legacyBlockName(int id);

} // namespace terrane
