// Minecraft's block states as text and as NBT, across the game's versions.
#pragma once

#include "formats/block_registry.hpp"
#include "formats/nbt_writer.hpp"

#include <map>

namespace terrane {

/// A parsed block state, such as `minecraft:oak_log[axis=x]`.
struct StateText {
    std::string name;
    std::map<std::string, std::string, std::less<>> properties;

    explicit StateText(std::string_view state);
    /// Parses a palette entry of any version.
    explicit StateText(nbt::Tag entry);

    bool operator==(const StateText&) const = default;
    std::string text() const;
    std::string_view operator[](std::string_view key) const;
    /// Returns the block's type in 1.21, whose defaults Terrane uses, or else its newest type, or else null.
    const BlockType* type() const;
    /// Returns the id of the block's block entity without its namespace, or an empty view if it has none.
    std::string_view blockEntityKind() const { return type() ? type()->blockEntity : std::string_view(); }
};

/// Writes a list of states as that version spells it.
void writePalette(nbt::Writer& out, std::string_view name, std::span<const StateText* const> states, int dataVersion);

/// Renames a block for another data version, newer or older. `from` matters only where one name has meant two blocks.
std::string convertState(std::string_view state, int from, int to);
/// Works like `convertState`, for a state that is known to be from 1.13 or later.
std::string convertFlattenedState(std::string_view state, int from, int to);

/// A state that was converted for a version, and checked against its registry.
struct FittedState {
    StateText state;
    bool lacksBlock = false;
    /// Lists the dropped properties that were not at their defaults, each as `key=value`.
    std::vector<std::string> lost{};

    FittedState(std::string_view text, int from, int to);
    bool isLossless() const { return !lacksBlock && lost.empty(); }
};

/// Returns the data version of the oldest release that has the state under some name, if any does.
std::optional<int> firstVersionWith(std::string_view state, int from);

/// Fails, with the nearest right spelling, if a `minecraft:` name, property or value is in no release.
Result<> checkSpelling(const StateText& state);

} // namespace terrane
