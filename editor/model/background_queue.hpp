#pragma once

#include "base/executor.hpp"
#include "model/notifications.hpp"

#include <functional>

namespace terrane {

/// The part of a background task that runs afterwards on the UI thread.
using Continuation = std::function<void()>;

/// Keeps work that may block off the UI thread. Tasks run one at a time in order, and any thread may add them.
class BackgroundQueue : public QObject {
public:
    BackgroundQueue(const Executor& executor, Notifications& notifications)
        : notifications_(notifications), tasks_(executor)
    {
    }

    /// Runs `task`, and then the continuation that it returns, if any. What the task throws is reported.
    void run(std::function<Continuation()> task)
    {
        tasks_.post([this, task = std::move(task)] {
            if (Result<Continuation> next = attempt(task); !next)
                notifications_.fail(next.error());
            else if (*next)
                onUiThread(*std::move(next));
        });
    }

    /// Drops a reference in the background, since a destructor may close files, unload a library or wait for a helper.
    void discard(std::shared_ptr<const void> object)
    {
        tasks_.post([object = std::move(object)] mutable { object.reset(); });
    }

    void onUiThread(Continuation work) { QMetaObject::invokeMethod(this, std::move(work), Qt::QueuedConnection); }
    void waitForDone() { tasks_.wait(); }

private:
    Notifications& notifications_;
    TaskGroup tasks_;
};

} // namespace terrane
