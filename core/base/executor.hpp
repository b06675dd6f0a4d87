#pragma once

#include <chrono>
#include <functional>
#include <memory>

namespace terrane {

/// A handle to the thread pool that runs the engine's work. Copies share the pool, whose threads end with the last
/// copy. Work reaches it through a `TaskGroup` or through `parallelFor`.
class Executor {
public:
    /// Has no pool, so `parallelFor` uses only the calling thread.
    Executor() = default;
    /// `concurrency` is how many threads one parallel job, such as streaming or an export, may use.
    explicit Executor(unsigned concurrency);

    unsigned concurrency() const { return concurrency_; }
    /// Returns a handle to the same pool, or to a new one if there is none, whose jobs may use that many threads.
    Executor withConcurrency(unsigned concurrency) const;

private:
    friend class TaskGroup;
    struct Pool;

    std::shared_ptr<Pool> pool_;
    unsigned concurrency_ = 1;
};

/// Starts tasks in the order in which they were posted, and runs a limited number at once. The pool grows until it has
/// a thread for every task that its groups may run, so a group that is stuck in a slow generator never holds up
/// another. Any thread may call it.
class TaskGroup {
public:
    /// A task must not throw.
    using Task = std::move_only_function<void()>;

    /// With a `width` of 1, each task ends before the next begins.
    explicit TaskGroup(const Executor& executor, unsigned width = 1);
    TaskGroup(const TaskGroup&) = delete;
    TaskGroup& operator=(const TaskGroup&) = delete;
    /// Waits for the tasks, and drops a delayed one that is not yet due.
    ~TaskGroup();

    void post(Task task);
    /// Posts a task after a delay, in place of any earlier delayed task that is not yet due.
    void postDebounced(std::chrono::milliseconds delay, Task task);
    /// Returns once no task is running or queued. A task must not call it on its own group.
    void wait();

private:
    struct Queue;

    const Executor executor_;
    const std::shared_ptr<Queue> queue_;
};

} // namespace terrane
