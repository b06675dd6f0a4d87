#pragma once

// Minecraft's block states as text and as NBT, across the game's versions.

#include "formats/nbt_writer.hpp"

#include <map>

namespace terrane {

/// The data versions at which something changes.
namespace dataVersions {
inline constexpr int java112 = 1343, namedBlocks = 1451, java113 = 1519, java1132 = 1631, java114 = 1952,
                     paddedLongs = 2529, flatChunks = 2844, java118 = 2860;
/// Of 1.21, which Terrane's own blocks are named for.
inline constexpr int current = 3953;
} // namespace dataVersions

/// Such as `minecraft:oak_log[axis=x]`, taken apart.
struct StateText {
    std::string name;
    std::map<std::string, std::string, std::less<>> properties;

    explicit StateText(std::string_view state);
    /// From a palette's entry.
    explicit StateText(nbt::Tag compound);

    bool operator==(const StateText&) const = default;
    std::string text() const;
    /// As a palette's entry.
    void write(nbt::Writer& out) const;
    std::string_view operator[](std::string_view key) const;
};

/// Renames a block for another data version, newer or older. `from` matters only where one name has meant two blocks.
std::string convertState(std::string_view state, int from, int to);

} // namespace terrane
