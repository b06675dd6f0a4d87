#include "stream/scheduler.hpp"

namespace terrane {

void Scheduler::stop()
{
    {
        const std::scoped_lock lock(mutex_);
        isStopping_ = true;
    }
    group_.wait();
}

void Scheduler::wake()
{
    const std::scoped_lock lock(mutex_);
    ++wakes_;
    for (; busyWorkers_ < maxWorkers_ && !isStopping_; ++busyWorkers_)
        group_.post([this] { drain(); });
}

void Scheduler::drain()
{
    std::unique_lock lock(mutex_);
    while (!isStopping_) {
        const std::uint64_t wakesSeen = wakes_;
        lock.unlock();
        bool worked = false;
        if (Job job = claim_()) {
            job();
            worked = true;
        }
        lock.lock();
        if (!worked && wakes_ == wakesSeen)
            break;
    }
    --busyWorkers_;
}

} // namespace terrane
