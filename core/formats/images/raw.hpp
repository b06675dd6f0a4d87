#pragma once

#include "formats/images/grid_header.hpp"

namespace terrane {

/// Whether the file's extension is one that raw samples use.
bool hasRawExtension(const std::filesystem::path& file);
/// Returns the layout of a file of `size` bytes that holds only rows of `type`, if the size fits. With a `width` of 0,
/// the grid must be square.
std::optional<RawLayout> headerlessLayoutOf(std::size_t size, SampleType type, int width);

/// Reads raw samples. The layout comes from the options, the header, the file's name or else the samples themselves.
Raster readRaw(const std::filesystem::path& file, const std::optional<GridHeader>& header, int width,
               const Decoding& decoding);

} // namespace terrane
