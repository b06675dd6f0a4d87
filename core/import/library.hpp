#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <vector>

namespace terrane {

/// Returns the schematics and models in a folder, sorted. With `withSubfolders`, it looks a few levels down.
std::vector<std::filesystem::path> modelsIn(const std::filesystem::path& folder, bool withSubfolders);

/// Returns the first file or folder in a library that has a name, with or without its extension and in any letter case.
std::optional<std::filesystem::path> findInLibrary(std::span<const std::filesystem::path> library,
                                                   std::string_view name);

} // namespace terrane
