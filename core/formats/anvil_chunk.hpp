#pragma once

#include "formats/legacy.hpp"
#include "formats/states.hpp"

#include <boost/unordered/unordered_flat_map.hpp>

#include <functional>
#include <vector>

namespace terrane {

inline constexpr int cubeSide = 16;
inline constexpr int cubeVolume = cubeSide * cubeSide * cubeSide;

/// Caches the number that a callback gives each block state, keyed by the stored bytes of the state.
class StateNumberCache {
public:
    explicit StateNumberCache(std::function<std::uint32_t(const std::string& state)> number)
        : number_(std::move(number))
    {
    }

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

/// Holds one section's blocks, indexed by x + 16 z + 256 y.
struct Cube {
    std::vector<std::uint32_t> palette;
    /// Holds the numbered block of each palette entry, in a chunk from before 1.13.
    std::vector<LegacyBlock> legacy;
    /// The indices are not filled in if the palette has one entry.
    std::array<std::uint16_t, cubeVolume> indices;

    std::uint16_t indexAt(int cell) const { return palette.size() == 1 ? 0 : indices[cell]; }
};

/// A view of a Java Edition chunk of any version. The chunk's bytes must outlive the view.
class AnvilChunk {
public:
    struct Section {
        int y = 0;
        nbt::Tag compound, palette, states, biomes;
        /// Only chunks from before 1.13 have these arrays.
        nbt::Tag ids, data, highIds;

        bool hasBlocks() const { return palette.size() > 0 || ids; }
        LegacyBlock legacyAt(int cell) const;
    };

    explicit AnvilChunk(std::string_view nbt);

    /// `level` is the compound with the chunk's fields. From 1.18 it is the root itself.
    nbt::Tag root, level, blockEntities, entities;
    bool hasFlatLayout = true;
    int dataVersion = 0;
    int x = 0, z = 0;
    /// Whether the chunk looks complete to a player. Its status need not be `full`.
    bool finished = true;
    /// The game has yet to generate what lies below y = 0.
    bool awaitsRetrogen = false;
    /// The sections are sorted from the bottom up.
    std::vector<Section> sections;

    bool isLegacy() const { return dataVersion < dataVersions::namedBlocks; }
    /// Whether any section has more than air.
    bool hasLand() const;
    const Section* sectionAt(int sectionY) const;
    void read(const Section& section, StateNumberCache& numbers, Cube& cube) const;
    /// Returns indices into `vanillaBiomes` for a section's 4 x 4 x 4 cells, ordered by x + 4 z + 16 y.
    std::array<std::uint8_t, 64> biomesIn(int sectionY) const;
    /// Returns the biome id of each cell, in the order of `biomesIn`. An id may come from a data pack.
    std::array<std::string_view, 64> biomeIdsIn(int sectionY) const;
    /// Returns the data version, or that of 1.12 if the chunk states none.
    int effectiveVersion() const { return dataVersion > 0 ? dataVersion : dataVersions::java112; }

private:
    /// Returns the length of the field's payload.
    std::size_t readField(std::string_view name, nbt::Tag tag);
    void readLegacy(const Section& section, StateNumberCache& numbers, Cube& cube) const;

    void applyBlockEntities(const Section& section, StateNumberCache& numbers, Cube& cube) const;
    bool isFinished() const;

    nbt::Tag biomeNumbers_, status_, retrogen_;
    bool holdsOnlyEntities_ = false, isSavedByGame_ = false;
};

/// Returns the payload of a block entity or an entity, with its `id` and without a block entity's position. An entity
/// keeps its `Pos`, since the other positions that it stores are measured against that.
std::string withoutPosition(nbt::Tag compound, std::string_view id = {});

} // namespace terrane
