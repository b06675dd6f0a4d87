#pragma once

#include "edit/edit.hpp"
#include "host/plugins.hpp"

namespace terrane {

struct ScriptDescription {
    std::string text;
    SettingSpecs settings;
};

struct ScriptRequest {
    std::filesystem::path file;
    /// One of the form `key=value` gives a setting. The script gets the others as they are.
    std::vector<std::string> arguments{};
    std::optional<Box> selection{};
};

/// Returns the scripts in the user's folder and the shipped one, by title. The user's own win.
std::map<std::string, std::filesystem::path> listScripts(const HostPaths& paths);
/// Returns a script's name for menus and the history, such as "Street Grid" for street_grid.lua.
std::string titleOfScript(const std::filesystem::path& file);

/// Loads a script in a helper process, without calling its `run`.
Result<ScriptDescription> describeScript(const Plugins& plugins, const std::filesystem::path& file,
                                         const std::stop_token& stop = {});
/// Runs a script in a helper process, as one undo step. A failure or a stop request leaves the world as it was.
Result<Change> runScript(const EditContext& context, const Plugins& plugins, const ScriptRequest& request);

} // namespace terrane
