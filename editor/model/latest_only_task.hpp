#pragma once

#include <QObject>
#include <QThreadPool>

#include <stop_token>

namespace terrane {

/// Reads something for a panel off the UI thread, one request at a time.
class LatestOnlyTask : public QObject {
public:
    /// Gives what to do with its result on the UI thread.
    using Work = std::function<std::function<void()>(const std::stop_token&)>;

    LatestOnlyTask() { thread_.setMaxThreadCount(1); }
    ~LatestOnlyTask() override { cancel(); }

    /// Cancels the last.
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
