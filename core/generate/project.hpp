#pragma once

#include "base/result.hpp"

#include <cstdint>
#include <filesystem>
#include <optional>

namespace terrane {

enum class Language : std::uint8_t { Lua, Cpp };

/// Holds a C++ project's own compiler flags, and asks the editor to rebuild the project on save.
inline constexpr std::string_view projectFlagsFile = "terrane_flags.txt";

/// Fills a new or empty folder with a working generator whose id is the folder's name. Returns its source file.
Result<std::filesystem::path> createProject(const std::filesystem::path& folder, Language language);

/// How building a project is going, or went.
struct BuildReport {
    std::filesystem::path project;
    bool running = false;
    std::optional<Error> error = {};
    /// What the compiler printed.
    std::string output = {};
    double seconds = 0;
};

} // namespace terrane
