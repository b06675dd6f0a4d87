#include "stream/scheduler.hpp"

#include <boost/asio/post.hpp>
#include <boost/asio/thread_pool.hpp>

namespace terrane {

Scheduler::Scheduler(unsigned threads, std::function<Job()> claim)
    : threads_(threads), claim_(std::move(claim)), pool_(std::make_unique<boost::asio::thread_pool>(threads))
{
}

Scheduler::~Scheduler()
{
    {
        const std::scoped_lock lock(mutex_);
        stopping_ = true;
    }
    pool_->join();
}

void Scheduler::wake()
{
    const std::scoped_lock lock(mutex_);
    ++wakes_;
    for (; draining_ < threads_ && !stopping_; ++draining_)
        boost::asio::post(*pool_, [this] { drain(); });
}

void Scheduler::drain()
{
    std::unique_lock lock(mutex_);
    while (!stopping_) {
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
    --draining_;
}

} // namespace terrane
