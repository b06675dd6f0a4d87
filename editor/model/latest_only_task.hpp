#pragma once

#include "model/background_queue.hpp"

#include <stop_token>

namespace terrane {

/// Runs work on a thread of its own. Starting new work stops the earlier work, and drops its continuation.
class LatestOnlyTask : public QObject {
public:
    using Work = std::function<Continuation(const std::stop_token&)>;

    LatestOnlyTask() { thread_.setMaxThreadCount(1); }
    ~LatestOnlyTask() override { cancel(); }

    void start(Work work)
    {
        cancel();
        running_ = true;
        thread_.start([this, work = std::move(work), stop = stop_.get_token()] {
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
        std::exchange(stop_, {}).request_stop();
        running_ = false;
    }

    bool isRunning() const { return running_; }

private:
    std::stop_source stop_;
    bool running_ = false;
    QThreadPool thread_;
};

} // namespace terrane
