#pragma once

#include "base/parallel.hpp"
#include "base/profiler.hpp"

namespace terrane {

/// Work that has run for long enough to get a progress bar.
struct Activity {
    /// Cancels the work.
    std::stop_source stop;
    std::string label;
    double done = 0;
};

/// Returns a listener that passes progress on only after a quarter of a second, and then twenty times a second.
inline Progress throttled(Progress listener)
{
    return [listener = std::move(listener),
            next = std::make_shared<Clock::time_point>(Clock::now() + std::chrono::milliseconds(250))](double done) {
        if (Clock::now() < *next)
            return;
        *next = Clock::now() + std::chrono::milliseconds(50);
        listener(done);
    };
}

} // namespace terrane
