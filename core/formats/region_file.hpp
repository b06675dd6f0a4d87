#pragma once

#include "formats/bytes.hpp"

#include <array>
#include <fstream>
#include <optional>
#include <span>

namespace terrane {

/// An Anvil region: up to 32 x 32 chunks, each at the slot x + 32 z. One thread at a time.
class RegionFile {
public:
    static constexpr int side = 32;
    static constexpr int slots = side * side;
    /// Inflated. A real one takes a thousandth of this.
    static constexpr std::size_t largestChunk = std::size_t{128} << 20;

    struct Place {
        int x, z;

        auto operator<=>(const Place&) const = default;
        /// From a name such as r.-1.0.mca.
        static std::optional<Place> ofFile(const std::filesystem::path& file);
        /// Also from the name of one of its oversized chunks, such as c.-7.40.mcc.
        static std::optional<Place> ofFileOrChunk(const std::filesystem::path& file);
        std::string fileName() const { return std::format("r.{}.{}.mca", x, z); }
    };

    /// A chunk as it is stored: a byte that names its compression, and then its data. Empty for none.
    struct Record {
        std::string bytes;
        std::uint32_t time = 0;
        /// If it is too large for a region, it runs on past its sectors, as servers before 1.15 have it.
        bool staysInside = false;
    };

    /// Whether a file that starts so could be one.
    static bool resembles(std::string_view start);
    static int slotOf(int chunkX, int chunkZ) { return (chunkX & (side - 1)) + side * (chunkZ & (side - 1)); }

    explicit RegionFile(std::filesystem::path file);

    bool has(int slot) const { return entry(slot) != 0; }
    bool isCutShort() const;
    Record record(int slot);
    /// The chunk's NBT, in `buffer`.
    std::string_view inflate(int slot, std::string& buffer);

    /// A chunk that is too large for a region goes in a file of its own beside it.
    static void write(const std::filesystem::path& folder, Place place, std::span<const Record> records);
    /// Writes a copy with the records that are not empty in place of its own. All other chunks keep their bytes and
    /// their sectors, whether or not they can be read.
    void copyWith(const std::filesystem::path& target, std::span<const Record> records);
    static Record recordOf(std::string_view nbt);

private:
    std::uint32_t entry(int index) const
    {
        return header_.empty() ? 0 : load<std::uint32_t>(&header_[4 * static_cast<std::size_t>(index)]);
    }

    std::string readAt(std::size_t offset, std::size_t most);
    /// Counts those that the table cannot.
    std::size_t sectorsOf(int slot);

    std::filesystem::path file_;
    std::ifstream stream_;
    std::uintmax_t size_ = 0;
    std::string header_;
};

} // namespace terrane
