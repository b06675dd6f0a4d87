#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>

namespace terrane {

/// The files that a Lua script may require, as they were at one moment. If every `require` names its module in plain
/// text, they are just those files, so that scripts which share a folder do not reload each other.
struct ScriptModules {
    static constexpr std::size_t maxFiles = 2000, maxBytes = std::size_t{64} << 20;

    /// Maps paths from the script's folder to the files' bytes.
    std::map<std::string, std::string> sources{};
    /// A change in any of these may change the modules. Some may not exist.
    std::set<std::filesystem::path> folders{};

    /// Throws past the limits, or if a module cannot be read.
    static ScriptModules of(std::string_view script, const std::filesystem::path& folder);
};

/// Returns whether Lua source has a name, outside its comments and strings.
bool usesLuaName(std::string_view source, std::string_view name);

} // namespace terrane
