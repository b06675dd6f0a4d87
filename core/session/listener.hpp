#pragma once

#include "base/result.hpp"

#include <functional>

namespace terrane {

/// How a session reports to its owner. Every function is called on a worker thread.
struct SessionListener {
    /// The snapshot, the pending work or the streamer has changed.
    std::function<void()> changed;
    /// An operation or the cache failed.
    std::function<void(Error)> failed;
    Warn warned = [](const std::string&) {};
};

} // namespace terrane
