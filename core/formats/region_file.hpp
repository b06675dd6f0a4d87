#pragma once

#include "formats/bytes.hpp"

#include <array>
#include <fstream>
#include <optional>
#include <span>

namespace terrane {

/// An Anvil region of up to 32 x 32 chunks, each at the slot x + 32 z. Only one thread may use it at a time.
class RegionFile {
public:
    static constexpr int side = 32;
    static constexpr int slots = side * side;
    /// Limits a chunk's inflated size. A real chunk takes a thousandth of this.
    static constexpr std::size_t maxChunkBytes = std::size_t{128} << 20;

    struct Position {
        int x, z;

        auto operator<=>(const Position&) const = default;
        /// Parses a name such as r.-1.0.mca.
        static std::optional<Position> ofFile(const std::filesystem::path& file);
        /// Also accepts the name of an oversized chunk's external file, such as c.-7.40.mcc.
        static std::optional<Position> ofFileOrChunk(const std::filesystem::path& file);
        std::string fileName() const { return std::format("r.{}.{}.mca", x, z); }
    };

    /// A chunk as it is stored: a byte that names its compression, then its data. An absent chunk has no bytes.
    struct Record {
        std::string bytes;
        std::uint32_t time = 0;
        /// Whether an oversized record overruns its sector count, as on servers before 1.15, instead of going to an
        /// external file.
        bool isAlwaysInline = false;
    };

    /// Whether a file that begins with `start` could be a region.
    static bool resembles(std::string_view start);
    static int slotOf(int chunkX, int chunkZ) { return (chunkX & (side - 1)) + side * (chunkZ & (side - 1)); }

    explicit RegionFile(std::filesystem::path file);

    bool has(int slot) const { return entry(slot) != 0; }
    bool isCutShort() const;
    Record record(int slot);
    /// Returns a chunk's NBT, which lives in `buffer`. Throws if the chunk is missing or damaged.
    std::string_view inflate(int slot, std::string& buffer);

    /// Takes one record for each slot. An oversized chunk goes in an external file beside the region.
    static void write(const std::filesystem::path& folder, Position position, std::span<const Record> records);
    /// Writes a copy in which each non-empty record replaces the chunk in its slot. All other chunks keep their bytes
    /// and their sectors, even if they are unreadable.
    void copyWith(const std::filesystem::path& target, std::span<const Record> records);
    static Record recordOf(std::string_view nbt);

private:
    std::uint32_t entry(int index) const
    {
        return header_.empty() ? 0 : load<std::uint32_t>(&header_[4 * static_cast<std::size_t>(index)]);
    }

    std::string readAt(std::size_t offset, std::size_t maxBytes);
    /// Returns a record's sector count, even if it exceeds the 255 that the header can hold.
    std::size_t sectorsOf(int slot);

    std::filesystem::path file_;
    std::ifstream stream_;
    std::uintmax_t size_ = 0;
    std::string header_;
};

} // namespace terrane
