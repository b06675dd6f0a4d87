#pragma once

#include <functional>
#include <memory>
#include <mutex>

namespace boost::asio {
class thread_pool;
}

namespace terrane {

/// Worker threads that ask for the most urgent job whenever they are free. Nothing waits in a queue, so there is
/// nothing to re-rank or withdraw when the camera moves, and idle workers sleep.
class Scheduler {
public:
    using Job = std::move_only_function<void()>;

    /// `claim` gives an empty job when there is no work. Workers call it concurrently.
    Scheduler(unsigned threads, std::function<Job()> claim);
    /// Waits for running jobs, and claims no more.
    ~Scheduler();

    /// Call when there may be new work. Any thread.
    void wake();

private:
    void drain();

    unsigned threads_;
    std::function<Job()> claim_;
    std::mutex mutex_;
    unsigned draining_ = 0;
    std::uint64_t wakes_ = 0;
    bool stopping_ = false;
    std::unique_ptr<boost::asio::thread_pool> pool_;
};

} // namespace terrane
