#pragma once

#include <filesystem>

namespace terrane {

/// Returns whether the file is a zip archive with a level.dat in it.
bool isZippedSave(const std::filesystem::path& file);

/// Unpacks a save below `cacheFolder` unless it is there already, and returns its folder. Unpacking also removes the
/// saves that have not been used for a month. Throws if the archive is damaged or too large, or holds several saves.
std::filesystem::path unpackSave(const std::filesystem::path& archive, const std::filesystem::path& cacheFolder);

} // namespace terrane
