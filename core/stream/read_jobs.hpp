#pragma once

#include "base/parallel.hpp"
#include "base/profiler.hpp"

#include <list>
#include <mutex>
#include <thread>

namespace terrane {

/// Work that is taking a while.
struct Activity {
    /// Names it for cancelling.
    std::stop_source stop;
    std::string label;
    double done = 0;
};

/// Runs work that changes no world, such as an export, beside editing. Each job has a thread of its own, and its
/// failure or cancellation touches nothing else. Any thread.
class ReadJobs {
public:
    using Work = std::function<void(const JobControl&)>;

    /// Both listeners are called on the jobs' threads. A cancelled job has not failed.
    ReadJobs(unsigned threads, std::function<void()> changed, std::function<void(Error)> failed)
        : threads_(threads), changed_(std::move(changed)), failed_(std::move(failed))
    {
    }

    /// What `work` throws is reported.
    void start(std::string label, Work work);
    int running() const;
    /// Returns the jobs that have run for long enough to be shown, the oldest first.
    std::vector<Activity> activities() const;
    /// Returns once no job is running or calling a listener. The destructor waits likewise.
    void wait();

private:
    struct Job {
        Activity activity;
        bool isShown = false, isFinished = false;
        std::jthread thread{};
    };
    void run(Job& job, Work work);

    const unsigned threads_;
    const std::function<void()> changed_;
    const std::function<void(Error)> failed_;
    mutable std::mutex mutex_;
    std::list<Job> jobs_;
};

/// Returns a listener that passes progress on only after a quarter of a second, and then twenty times a second.
Progress throttled(Progress listener);

} // namespace terrane
