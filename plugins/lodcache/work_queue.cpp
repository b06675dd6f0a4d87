#include "lodcache/work_queue.hpp"

#include <boost/asio/post.hpp>
#include <boost/asio/thread_pool.hpp>

namespace lodcache {

WorkQueue::WorkQueue(unsigned threads) : pool_(std::make_unique<boost::asio::thread_pool>(threads)) {}
WorkQueue::~WorkQueue()
{
    pool_->join();
}

bool WorkQueue::addLoad(Job job)
{
    const std::scoped_lock lock(mutex_);
    if (loads_.size() >= maxLoads)
        return false;
    loads_.push_back(std::move(job));
    boost::asio::post(*pool_, [this] { runOne(); });
    return true;
}

bool WorkQueue::addSave(Job job, std::size_t bytes, bool waitForRoom)
{
    std::unique_lock lock(mutex_);
    const auto hasRoom = [&] {
        return saveCount_ == 0 || (saveCount_ < maxSaves && saveBytes_ + bytes <= maxSaveBytes);
    };
    if (waitForRoom)
        saved_.wait(lock, hasRoom);
    if (!hasRoom())
        return false;
    saves_.push_back({std::move(job), bytes});
    ++saveCount_;
    saveBytes_ += bytes;
    boost::asio::post(*pool_, [this] { runOne(); });
    return true;
}

std::size_t WorkQueue::pendingSaves() const
{
    const std::scoped_lock lock(mutex_);
    return saveCount_;
}

void WorkQueue::flush()
{
    std::unique_lock lock(mutex_);
    saved_.wait(lock, [&] { return saveCount_ == 0; });
}

void WorkQueue::close(std::chrono::milliseconds timeout)
{
    {
        std::unique_lock lock(mutex_);
        saved_.wait_for(lock, timeout, [&] { return saveCount_ == 0; });
        saves_.clear();
    }
    pool_->join();
}

/// Runs the most urgent job. One call is posted for each job.
void WorkQueue::runOne()
{
    std::unique_lock lock(mutex_);
    if (!loads_.empty()) {
        Job job = std::move(loads_.front());
        loads_.pop_front();
        lock.unlock();
        job();
    } else if (!saves_.empty()) {
        Save save = std::move(saves_.front());
        saves_.pop_front();
        lock.unlock();
        save.job();
        lock.lock();
        --saveCount_;
        saveBytes_ -= save.bytes;
        saved_.notify_all();
    }
}

} // namespace lodcache
