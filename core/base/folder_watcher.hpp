#pragma once

#include <filesystem>
#include <functional>
#include <set>
#include <thread>

namespace terrane {

/// Looks at some folders on a thread of its own: once at the start, and again whenever the files in them have changed
/// and settled. A folder need not exist yet, and may be deleted and made again. It sleeps in between.
class FolderWatcher {
public:
    using Folders = std::set<std::filesystem::path>;
    /// Returns the folders to watch from now on.
    using Look = std::function<Folders(const std::stop_token&)>;

    /// Aborts if the system allows no more watchers.
    explicit FolderWatcher(Look look);

private:
    std::jthread thread_;
};

} // namespace terrane
