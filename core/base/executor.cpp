#include "base/executor.hpp"

#include "base/result.hpp"

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>
#include <vector>

namespace terrane {

struct Executor::Pool {
    Pool() = default;
    Pool(const Pool&) = delete;
    Pool& operator=(const Pool&) = delete;
    ~Pool() { context.stop(); }

    void reserve(unsigned count)
    {
        const std::scoped_lock lock(mutex);
        while (threads.size() < reserved + count)
            threads.emplace_back([this] { context.run(); });
        reserved += count;
    }

    void release(unsigned count)
    {
        const std::scoped_lock lock(mutex);
        reserved -= count;
    }

    boost::asio::io_context context;
    boost::asio::executor_work_guard<boost::asio::io_context::executor_type> keepAlive{context.get_executor()};
    std::mutex mutex;
    /// The sum of the widths of the groups that exist.
    std::size_t reserved = 0;
    std::vector<std::jthread> threads;
};

Executor::Executor(unsigned concurrency) : pool_(std::make_shared<Pool>()), concurrency_(concurrency)
{
    precondition(concurrency > 0);
}

Executor Executor::withConcurrency(unsigned concurrency) const
{
    Executor other = pool_ ? *this : Executor(concurrency);
    other.concurrency_ = concurrency;
    return other;
}

/// The pool's threads share it, since they may still be leaving it when the group ends.
struct TaskGroup::Queue : std::enable_shared_from_this<Queue> {
    Queue(boost::asio::io_context& pool, unsigned maxRunning) : context(pool), width(maxRunning) {}

    /// The caller holds the mutex.
    void push(Task task)
    {
        tasks.push_back(std::move(task));
        if (running < width) {
            boost::asio::post(context, [self = shared_from_this()] { self->drain(); });
            ++running;
        }
    }

    void drain()
    {
        std::unique_lock lock(mutex);
        while (!tasks.empty()) {
            Task task = std::move(tasks.front());
            tasks.pop_front();
            lock.unlock();
            std::exchange(task, nullptr)(); // What the task has captured is destroyed outside the lock.
            lock.lock();
        }
        if (--running == 0)
            idle.notify_all();
    }

    boost::asio::io_context& context;
    const unsigned width;
    std::mutex mutex;
    std::condition_variable idle;
    std::deque<Task> tasks;
    unsigned running = 0;
    std::optional<boost::asio::steady_timer> timer;
    Task delayed;
};

TaskGroup::TaskGroup(const Executor& executor, unsigned width)
    : executor_(executor.withConcurrency(width)), queue_(std::make_shared<Queue>(executor_.pool_->context, width))
{
    executor_.pool_->reserve(width);
}

TaskGroup::~TaskGroup()
{
    std::unique_lock lock(queue_->mutex);
    queue_->idle.wait(lock, [this] { return queue_->running == 0; });
    queue_->timer.reset();
    queue_->delayed = nullptr;
    executor_.pool_->release(queue_->width);
}

void TaskGroup::post(Task task)
{
    const std::scoped_lock lock(queue_->mutex);
    queue_->push(std::move(task));
}

void TaskGroup::postDebounced(std::chrono::milliseconds delay, Task task)
{
    const std::scoped_lock lock(queue_->mutex);
    queue_->delayed = std::move(task);
    queue_->timer.emplace(queue_->context, delay).async_wait([queue = queue_](boost::system::error_code cancelled) {
        const std::scoped_lock dueLock(queue->mutex);
        if (!cancelled && queue->delayed)
            queue->push(std::exchange(queue->delayed, nullptr));
    });
}

void TaskGroup::wait()
{
    std::unique_lock lock(queue_->mutex);
    queue_->idle.wait(lock, [this] { return queue_->running == 0; });
}

} // namespace terrane
