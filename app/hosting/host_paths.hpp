#pragma once

#include "host/paths.hpp"

#include <vector>

namespace terrane {

/// Returns the paths that follow from the place of the running program, and from the user's environment.
HostPaths defaultHostPaths();

/// Returns `extra`, then the folders in TERRANE_PLUGIN_PATH, then the user's own folder and the shipped one.
std::vector<std::filesystem::path> pluginSearchPath(const HostPaths& paths,
                                                    std::vector<std::filesystem::path> extra = {});

/// Returns "" if the variable is not set.
std::string environmentVariable(const char* name);

} // namespace terrane
