#pragma once

// Palette indices packed into an NBT array of longs.

#include "formats/nbt_writer.hpp"

#include <algorithm>

namespace terrane {

struct Packing {
    int bits;
    /// Whether an entry may straddle two longs. Otherwise each long is padded.
    bool spanning;

    static Packing forPalette(std::size_t size, int minBits, bool spanning)
    {
        return {std::max(std::bit_width(std::max<std::size_t>(size, 1) - 1), minBits), spanning};
    }

    std::size_t longsFor(std::size_t count) const
    {
        const std::size_t perLong = 64 / bits;
        return spanning ? (count * bits + 63) / 64 : (count + perLong - 1) / perLong;
    }

    /// Returns one entry. `longs` must be long enough to hold it.
    std::uint32_t at(std::string_view longs, std::size_t index) const
    {
        const std::size_t perLong = 64 / bits;
        const std::size_t bit = spanning ? index * bits : index / perLong * 64 + index % perLong * bits;
        std::uint64_t value = load<std::uint64_t>(&longs[bit / 64 * 8]) >> bit % 64;
        if (bit % 64 + bits > 64)
            value |= load<std::uint64_t>(&longs[bit / 64 * 8 + 8]) << (64 - bit % 64);
        return static_cast<std::uint32_t>(value & ((std::uint64_t{1} << bits) - 1));
    }

    /// Throws if the array has the wrong length, or an index lies past the palette.
    void unpack(nbt::Tag longs, std::size_t paletteSize, std::span<std::uint16_t> out) const;
    void write(nbt::Writer& out, std::string_view name, std::span<const std::uint16_t> indices) const;
};

} // namespace terrane
