#pragma once

#include "base/result.hpp"

#include <filesystem>
#include <functional>
#include <set>
#include <thread>

namespace terrane {

/// Calls a function on a thread of its own: once at the start, and again whenever the files in some folders have
/// changed and settled. A folder need not exist yet, and may be deleted and made again.
class FolderWatcher {
public:
    using Folders = std::set<std::filesystem::path>;
    /// Handles a change, and returns the folders to watch from now on.
    using Scan = std::function<Folders(const std::stop_token&)>;
    /// If the system refuses to watch a folder, this calls `warn` once, and scans every two seconds instead.
    FolderWatcher(Scan scan, Warn warn);

private:
    std::jthread thread_;
};

} // namespace terrane
