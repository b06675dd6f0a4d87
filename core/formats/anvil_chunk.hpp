#pragma once

#include "formats/legacy.hpp"
#include "formats/states.hpp"

#include <boost/unordered/unordered_flat_map.hpp>

#include <functional>
#include <vector>

namespace terrane {

inline constexpr int cubeSide = 16;
inline constexpr int cubeVolume = cubeSide * cubeSide * cubeSide;

/// Remembers the numbers that its owner gives to block states, by the bytes that they came from.
class StateNumbers {
public:
    explicit StateNumbers(std::function<std::uint32_t(const std::string& state)> number) : number_(std::move(number)) {}

    std::uint32_t of(nbt::Tag paletteEntry);
    std::uint32_t of(LegacyCell cell);
    std::uint32_t of(LegacyCell cell, nbt::Tag blockEntity);

private:
    struct Hash : std::hash<std::string_view> {
        using is_transparent = void;
    };

    std::function<std::uint32_t(const std::string&)> number_;
    boost::unordered_flat_map<std::string, std::uint32_t, Hash, std::equal_to<>> byBytes_;
    boost::unordered_flat_map<std::uint32_t, std::uint32_t> byLegacy_;
};

/// One section's blocks, at x + 16 z + 256 y.
struct Cube {
    std::vector<std::uint32_t> palette;
    /// Beside the palette, in a chunk from before 1.13.
    std::vector<LegacyBlock> legacy;
    /// Not filled in if the palette has one entry.
    std::array<std::uint16_t, cubeVolume> indices;

    std::uint16_t indexAt(int cell) const { return palette.size() == 1 ? 0 : indices[cell]; }
};

/// A view of a Java Edition chunk of any version, which must outlive it.
class AnvilChunk {
public:
    struct Section {
        int y = 0;
        nbt::Tag whole, palette, states, biomes;
        /// Before 1.13.
        nbt::Tag ids, data, highIds;

        bool hasBlocks() const { return palette.size() > 0 || ids; }
        LegacyBlock legacyAt(int cell) const;
    };

    explicit AnvilChunk(std::string_view nbt);

    /// `level` holds the fields. It is the root itself from 1.18.
    nbt::Tag root, level, blockEntities, entities;
    bool hasFlatLayout = true;
    int dataVersion = 0;
    int x = 0, z = 0;
    /// Whether a player would call it so. It need not have the status `full`.
    bool finished = true;
    /// The game has yet to generate what lies below y = 0.
    bool awaitsDeepening = false;
    /// From the bottom up.
    std::vector<Section> sections;

    bool isLegacy() const { return dataVersion < dataVersions::namedBlocks; }
    /// Whether any section has more than air.
    bool hasLand() const;
    const Section* sectionAt(int sectionY) const;
    void read(const Section& section, StateNumbers& numbers, Cube& cube) const;
    /// For a section's 4 x 4 x 4 cells, at x + 4 z + 16 y, as places in `vanillaBiomes`.
    std::array<std::uint8_t, 64> biomesIn(int sectionY) const;
    /// Likewise by their ids, which may be a data pack's.
    std::array<std::string_view, 64> biomeIdsIn(int sectionY) const;
    /// Returns the version that its entities and block entities have.
    int label() const { return dataVersion > 0 ? dataVersion : dataVersions::java112; }

private:
    /// Gives its length.
    std::size_t readField(std::string_view name, nbt::Tag tag);
    void readLegacy(const Section& section, StateNumbers& numbers, Cube& cube) const;

    void applyBlockEntities(const Section& section, StateNumbers& numbers, Cube& cube) const;
    bool isFinished() const;

    nbt::Tag biomeNumbers_, status_, retrogen_;
    bool holdsOnlyEntities_ = false, isSavedByGame_ = false;
};

/// Returns a block entity's or an entity's payload, with its `id` and without a block entity's place. An entity's `Pos`
/// stays, since the other places that it remembers are measured against that.
std::string withoutPlace(nbt::Tag compound, std::string_view id = {});

} // namespace terrane
