#pragma once

#include "formats/images/elevation.hpp"

#include <span>

namespace terrane {

/// Describes how one number is stored. Integers that are not 8, 16, 32 or 64 bits wide are packed from the highest bit
/// down, whatever the byte order.
struct SampleType {
    enum class Kind : std::uint8_t { Unsigned, Signed, Float };

    Kind kind = Kind::Unsigned;
    unsigned bits = 8;
    std::endian order = std::endian::native;

    /// Returns nothing for an encoding that names no sample type.
    static std::optional<SampleType> of(ElevationOptions::Encoding encoding);

    bool operator==(const SampleType&) const = default;
    /// Throws unless `unpack` can read this type.
    void requireReadable() const;
    /// Returns the values of black and white, if pictures use this type.
    std::optional<ValueRange> fullRange() const;
    /// Fills `out` with the samples `first`, `first + stride` and so on of the row that starts at `row`.
    void unpack(const char* row, std::size_t first, std::size_t stride, std::span<float> out) const;
};

} // namespace terrane
