#pragma once

#include "formats/images/grid_header.hpp"

namespace terrane {

/// Whether the file's extension is one that bare samples go by.
bool hasRawExtension(const std::filesystem::path& file);
/// Returns the layout of a file of `size` bytes that is nothing but rows of that type, if its size suits. With a
/// `width` of 0, it must be square.
std::optional<RawLayout> bareLayoutOf(std::size_t size, SampleType type, int width);

/// Reads bare samples, laid out as the options, the header, the file's name or else the samples themselves suggest.
Raster readRaw(const std::filesystem::path& file, const std::optional<GridHeader>& header, int width,
               const Decoding& decoding);

} // namespace terrane
