#pragma once

#include "formats/states.hpp"

// The numbered blocks of Minecraft before 1.13.

#include <cstdint>
#include <optional>
#include <string>

namespace terrane {

/// An id times 16, plus its data.
using LegacyBlock = std::uint16_t;

/// A door or a tall plant keeps a part of its state in its other half.
struct LegacyCell {
    LegacyBlock block, otherHalf = 0;

    static bool needsOtherHalf(LegacyBlock block)
    {
        constexpr int tallPlant = 175;
        const int id = block >> 4;
        return id == 64 || id == 71 || (id >= 193 && id <= 197) || (id == tallPlant && (block & 8) != 0);
    }

    /// `at(dy)` gives the block that much higher.
    static LegacyCell of(LegacyBlock block, const auto& at)
    {
        if (!needsOtherHalf(block))
            return {block};
        const LegacyBlock other = at((block & 8) != 0 ? -1 : 1);
        return {block, other >> 4 == block >> 4 && (other & 8) != (block & 8) ? other : LegacyBlock()};
    }

    std::uint32_t key() const { return std::uint32_t{otherHalf} << 16 | block; }
    /// In today's names. Nothing for an id that the game did not have.
    std::optional<std::string> state() const;
    /// For an id that the game did not have: such as `legacy:id_300[data=2]`, or with the name that the file gives it.
    std::string keptState(std::string_view name = {}) const;
};

/// The nearest with the same name, or what `keptState` came from.
std::optional<LegacyBlock> legacyBlockOf(std::string_view state);

/// Converts a state as 1.12 spelt it, such as `minecraft:wool[color=red]`. Nothing for a name that 1.12 lacked.
std::optional<std::string> stateOfOldName(const StateText& old);

/// In the order of wool's data values.
inline constexpr std::array<std::string_view, 16> dyeNames{
    "white",      "orange", "magenta", "light_blue", "yellow", "lime",  "pink", "gray",
    "light_gray", "cyan",   "purple",  "blue",       "brown",  "green", "red",  "black"};
/// In the order of a skull's types.
inline constexpr std::array<std::string_view, 6> skullNames{"skeleton_skull", "wither_skeleton_skull", "zombie_head",
                                                            "player_head",    "creeper_head",          "dragon_head"};

/// Beds, banners, heads, flower pots and note blocks kept a part of their state in their block entities.
bool isDecidedByBlockEntity(LegacyBlock block);
/// Adds that part to a state which `LegacyCell` gave. Any other state stays as it is.
std::string withBlockEntityApplied(std::string_view state, nbt::Tag blockEntity);

struct LegacyItem {
    std::string name;
    int damage = 0;
};
/// These two take and give names without a namespace, and the names of 1.13. Nothing for an item that kept its name.
std::optional<std::string_view> flattenedItem(const LegacyItem& old);
std::optional<LegacyItem> legacyItemOf(std::string_view name);
/// Before 1.8, an item that is a block had the block's number in place of a name.
std::optional<std::string_view> legacyBlockName(int id);

} // namespace terrane
