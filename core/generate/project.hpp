#pragma once

#include "base/result.hpp"

#include <cstdint>
#include <filesystem>
#include <optional>

namespace terrane {

enum class ProjectKind : std::uint8_t { LuaGenerator, CppGenerator, CppCache };

/// Holds a C++ project's own compiler flags, and asks the editor to rebuild the project on save.
inline constexpr std::string_view projectFlagsFile = "terrane_flags.txt";

/// Where the files are that a plugin is made and built from.
struct SdkPaths {
    std::filesystem::path include, templates, linkerScript;

    /// Returns their places in an installed Terrane or a build folder.
    static SdkPaths within(const std::filesystem::path& root)
    {
        return {root / "include", root / "share/terrane/templates", root / "share/terrane/plugin.map"};
    }
};

/// Fills a new or empty folder with a working plugin whose id is the folder's name. Returns its source file.
Result<std::filesystem::path> createProject(const std::filesystem::path& folder, ProjectKind kind, const SdkPaths& sdk);

/// The state or the outcome of building a project.
struct BuildReport {
    std::filesystem::path project;
    bool running = false;
    std::optional<Error> error = {};
    /// What the compiler printed.
    std::string output = {};
    double seconds = 0;
};

/// A project's id also names its folder and its main file, on any system.
Result<> checkProjectId(const std::string& id);

} // namespace terrane
