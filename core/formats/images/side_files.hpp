#pragma once

#include "formats/bytes.hpp"

#include <map>

namespace terrane {

/// The files that mapping programs put beside a raster. A world's digests include these numbers.
enum class SideFile : std::uint8_t { AuxXml = 1, Header = 2, WorldFile = 3, Projection = 4, Mask = 5 };
using SideFiles = std::map<SideFile, std::filesystem::path>;

/// Returns the side files of a file, matched in any letter case. The file itself need not exist.
SideFiles sideFilesOf(const std::filesystem::path& file);
/// Returns the path at which `sideFilesOf` looks first.
std::filesystem::path preferredSideFileOf(const std::filesystem::path& file, SideFile kind);

} // namespace terrane
