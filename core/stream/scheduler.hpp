#pragma once

#include "base/executor.hpp"

#include <cstdint>
#include <mutex>

namespace terrane {

/// Has free workers ask for the most urgent job. Jobs are chosen only when they start, so none has to be withdrawn when
/// the camera moves.
class Scheduler {
public:
    using Job = TaskGroup::Task;

    /// `claim` returns an empty job when there is no work. Workers call it concurrently.
    Scheduler(const Executor& executor, unsigned workers, std::function<Job()> claim)
        : maxWorkers_(workers), claim_(std::move(claim)), group_(executor, workers)
    {
    }

    /// Any thread calls this when there may be new work.
    void wake();
    /// Waits for running jobs, and claims no more.
    void stop();

private:
    void drain();

    const unsigned maxWorkers_;
    const std::function<Job()> claim_;
    std::mutex mutex_;
    unsigned busyWorkers_ = 0;
    std::uint64_t wakes_ = 0;
    bool isStopping_ = false;
    TaskGroup group_;
};

} // namespace terrane
