#pragma once

#include "host/paths.hpp"
#include "system/folder_watcher.hpp"

namespace terrane {

bool hasSources(const std::filesystem::path& folder);

/// Compiles the C and C++ files in a folder into a library there that is named after it. The library is replaced in one
/// step, and only by a build that succeeded.
BuildReport buildProject(const std::filesystem::path& folder, const HostPaths& paths, const std::stop_token& stop = {});

/// Builds projects on a thread of its own whenever their files change.
class ProjectWatcher {
public:
    using Listener = std::function<void(const BuildReport&)>;

    /// Builds one project, starting now.
    static ProjectWatcher of(const std::filesystem::path& project, HostPaths paths, Listener listener, Warn warn);
    /// Builds the projects that `plugin new` makes in these folders or directly below them, now or later. At the start,
    /// only those whose library is out of date are built.
    static ProjectWatcher within(std::vector<std::filesystem::path> pluginFolders, HostPaths paths, Listener listener,
                                 Warn warn);

private:
    ProjectWatcher(Warn warn, FolderWatcher::Scan scan) : watcher_(std::move(scan), std::move(warn)) {}

    FolderWatcher watcher_;
};

} // namespace terrane
