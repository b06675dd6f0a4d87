#pragma once

#include "formats/bytes.hpp"

#include <tiffio.h>

#include <array>
#include <memory>
#include <span>

namespace terrane {

/// A TIFF that is open at one of its directories.
class TiffFile {
public:
    explicit TiffFile(const std::filesystem::path& file);
    TiffFile(const TiffFile&) = delete;
    TiffFile& operator=(const TiffFile&) = delete;

    TIFF* get() const { return tiff_.get(); }
    /// Throws libtiff's last error unless `succeeded` is true.
    void require(bool succeeded) const;

    template <class Value>
    Value field(std::uint32_t tag) const
    {
        Value value{};
        TIFFGetFieldDefaulted(get(), tag, &value);
        return value;
    }

    // These functions read tags that libtiff may not know. The result is empty for a missing or mistyped tag.
    std::span<const double> doubles(std::uint32_t tag) const { return values<double>(tag, TIFF_DOUBLE); }
    std::span<const std::uint16_t> shorts(std::uint32_t tag) const { return values<std::uint16_t>(tag, TIFF_SHORT); }
    std::string_view text(std::uint32_t tag) const;

private:
    template <class Value>
    std::span<const Value> values(std::uint32_t tag, TIFFDataType type) const
    {
        const auto [data, count] = find(tag, type);
        return {static_cast<const Value*>(data), count};
    }
    std::pair<const void*, std::size_t> find(std::uint32_t tag, TIFFDataType type) const;

    std::array<char, 256> message_{};
    std::unique_ptr<TIFF, decltype(&TIFFClose)> tiff_{nullptr, TIFFClose};
};

} // namespace terrane
