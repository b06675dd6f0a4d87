#pragma once

// Names and paths that mean the same on every system, so that a world or a save can move between them.

#include <filesystem>
#include <string>
#include <string_view>

namespace terrane {

/// Returns false for a name that Windows forbids: one with a control character or any of <>:"/\|?*, one that ends in a
/// dot or a space, and that of a device, such as "aux" or "COM1.txt".
bool isPortableName(std::string_view name);
/// Returns the name with "_" for each forbidden character, and before the name of a device.
std::string portableName(std::string_view name);
/// Returns whether this system would take each part of a path for a plain name.
bool hasAllowedNames(const std::filesystem::path& path);
/// Throws an error that names the first part for which `hasAllowedNames` fails.
void requireAllowedNames(const std::filesystem::path& path);

/// Returns a path with forward slashes, which every system reads. Unlike `generic_string`, it keeps "//server".
std::string portablePath(const std::filesystem::path& path);
/// Returns whether a path is absolute on Linux or on Windows, whichever this is.
bool isAbsoluteAnywhere(std::string_view path);
/// Returns whether a path is absolute only on the other system, so that nothing here may complete it.
bool isForeignPath(std::string_view path);
/// Returns the last part of an absolute path of either system.
std::string_view nameInAnyPath(std::string_view path);

} // namespace terrane
