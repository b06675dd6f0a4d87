#pragma once

#include "edit/edit.hpp"
#include "session/activity.hpp"
#include "session/listener.hpp"

#include <atomic>
#include <mutex>

namespace terrane {

/// Runs the work on one world in order, one task at a time. "On the queue" means inside one of these tasks. Any thread
/// may call it, except `run` and `flushSoon`.
class WriteQueue {
public:
    using Write = std::function<Result<Change>(const EditContext&)>;

    WriteQueue(World& world, Executor executor, const SessionListener& listener)
        : world_(world), executor_(std::move(executor)), listener_(listener), tasks_(executor_)
    {
    }

    /// What the task throws is reported.
    void post(TaskGroup::Task task);
    /// Posts a task that will store something, and so counts as unsaved.
    void postWrite(TaskGroup::Task task);
    void wait() { tasks_.wait(); }

    /// Runs a write on the queue, with progress and cancellation. Returns nothing if it failed, which is reported, or
    /// was cancelled.
    std::optional<Change> run(const Write& write, const Generator& generator, const std::string& label);
    /// Syncs the world to the disk after a pause, so that waiting for the disk never delays an edit.
    void flushSoon();

    /// Cancels the running write.
    void cancel();
    /// Returns the running write, if it is taking a while.
    std::optional<Activity> activity() const;
    int pending() const { return pending_; }
    int unsaved() const { return unsaved_; }
    /// Counts the writes that have failed or been cancelled.
    int failures() const { return failures_; }

private:
    void runReporting(TaskGroup::Task task) const;

    World& world_;
    const Executor executor_;
    const SessionListener& listener_;
    std::atomic<int> pending_ = 0, unsaved_ = 0, failures_ = 0;
    mutable std::mutex mutex_;
    std::stop_source runningStop_;
    std::optional<Activity> activity_;
    TaskGroup tasks_;
};

} // namespace terrane
