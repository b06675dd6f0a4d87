#pragma once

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

} // namespace terrane
