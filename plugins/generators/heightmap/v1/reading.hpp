#pragma once

#include "formats/images/elevation.hpp"

namespace heightmap::v1 {

/// Reads samples as they are stored. Side files, transparency, scaling and row order are ignored, since using them
/// would move the land under a world's edits.
terrane::Elevation readElevation(const std::filesystem::path& file, const terrane::ElevationOptions& options);

} // namespace heightmap::v1
