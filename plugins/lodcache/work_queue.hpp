#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <memory>

namespace boost::asio {
class thread_pool;
}

namespace lodcache {

/// Runs jobs on the cache's own threads. Loads go before saves, and both are bounded. Jobs must not throw.
class WorkQueue {
public:
    using Job = std::move_only_function<void()>;

    static constexpr std::size_t maxLoads = 1024;
    static constexpr std::size_t maxSaves = 256;
    static constexpr std::size_t maxSaveBytes = std::size_t{32} << 20;

    explicit WorkQueue(unsigned threads);
    ~WorkQueue();

    /// Both functions return false if the queue is full.
    bool addLoad(Job job);
    bool addSave(Job job, std::size_t bytes, bool waitForRoom);
    std::size_t pendingSaves() const;

    void flush();
    /// Runs every load, and drops the saves that have not started in time.
    void close(std::chrono::milliseconds timeout);

private:
    struct Save {
        Job job;
        std::size_t bytes;
    };

    void runOne();

    mutable std::mutex mutex_;
    std::condition_variable saved_;
    std::deque<Job> loads_;
    std::deque<Save> saves_;
    /// The counts include running saves.
    std::size_t saveCount_ = 0, saveBytes_ = 0;
    std::unique_ptr<boost::asio::thread_pool> pool_;
};

} // namespace lodcache
