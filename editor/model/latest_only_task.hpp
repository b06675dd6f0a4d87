#pragma once

#include "base/parallel.hpp"
#include "model/background_queue.hpp"

#include <stop_token>

namespace terrane {

/// Runs work off the UI thread. Starting new work stops the earlier work, and drops its continuation.
class LatestOnlyTask : public QObject {
public:
    using Work = std::function<Continuation(const std::stop_token&)>;

    explicit LatestOnlyTask(const Executor& executor) : tasks_(executor) {}
    ~LatestOnlyTask() override { cancel(); }

    void start(Work work)
    {
        cancel();
        running_ = true;
        tasks_.post([this, work = std::move(work), stop = stop_.get_token()] {
            if (stop.stop_requested())
                return;
            QMetaObject::invokeMethod(this, [this, stop, deliver = work(stop)] {
                if (stop.stop_requested())
                    return;
                running_ = false;
                deliver();
            });
        });
    }

    void cancel()
    {
        supersede(stop_);
        running_ = false;
    }

    bool isRunning() const { return running_; }

private:
    std::stop_source stop_;
    bool running_ = false;
    TaskGroup tasks_;
};

} // namespace terrane
