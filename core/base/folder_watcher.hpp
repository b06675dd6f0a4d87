#pragma once

#include "base/result.hpp"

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

    using Warn = std::function<void(const Error&)>;

    /// Where the system refuses to watch, it calls `warn` once, and looks every two seconds instead.
    FolderWatcher(Look look, Warn warn);

private:
    std::jthread thread_;
};

} // namespace terrane
