#pragma once

#include <filesystem>

namespace terrane {

/// Whether it is a zip archive with a level.dat in it.
bool isZippedSave(const std::filesystem::path& file);

/// Returns the save's folder in the user's cache, where it is unpacked unless it has been. Those that have not been
/// used for a month are removed then. Aborts if the archive is damaged or too large, or holds several saves.
std::filesystem::path unpackSave(const std::filesystem::path& archive);

} // namespace terrane
