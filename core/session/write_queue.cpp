#include "session/write_queue.hpp"

namespace terrane {

void WriteQueue::runReporting(TaskGroup::Task task) const
{
    if (const Result<> outcome = attempt(task); !outcome)
        listener_.failed(outcome.error());
}

void WriteQueue::post(TaskGroup::Task task)
{
    ++pending_;
    tasks_.post([this, task = std::move(task)] mutable {
        runReporting(std::exchange(task, nullptr));
        --pending_;
        listener_.changed();
    });
}

void WriteQueue::postWrite(TaskGroup::Task task)
{
    ++unsaved_;
    post([this, task = std::move(task)] mutable {
        runReporting(std::move(task));
        --unsaved_;
    });
}

std::optional<Change> WriteQueue::run(const Write& write, const Generator& generator, const std::string& label)
{
    const std::stop_source stop;
    const auto announce = [&](std::optional<Activity> activity) {
        const std::scoped_lock lock(mutex_);
        runningStop_ = stop;
        activity_ = std::move(activity);
    };
    const Progress progress = throttled([&](double done) {
        announce(Activity{stop, label, done});
        listener_.changed();
    });
    announce(std::nullopt);
    Result<Change> change = attempt([&] {
        return valueOrThrow(write({world_, generator, {executor_, progress, stop.get_token()}, listener_.warned}));
    });
    announce(std::nullopt);
    if (change)
        return *std::move(change);
    ++failures_;
    if (!stop.stop_requested())
        listener_.failed(change.error());
    return std::nullopt;
}

void WriteQueue::flushSoon()
{
    tasks_.postDebounced(std::chrono::seconds(1), [this] { runReporting([this] { valueOrThrow(world_.flush()); }); });
}

void WriteQueue::cancel()
{
    const std::scoped_lock lock(mutex_);
    runningStop_.request_stop();
}

std::optional<Activity> WriteQueue::activity() const
{
    const std::scoped_lock lock(mutex_);
    return activity_;
}

} // namespace terrane
