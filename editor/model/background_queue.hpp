#pragma once

#include "model/notifications.hpp"

#include <QThreadPool>

#include <functional>

namespace terrane {

/// The part of a background task that runs afterwards on the UI thread.
using Continuation = std::function<void()>;

/// Keeps work that may block off the UI thread. Tasks run in order on one thread, and any thread may add them.
class BackgroundQueue : public QObject {
public:
    explicit BackgroundQueue(Notifications& notifications) : notifications_(notifications)
    {
        thread_.setMaxThreadCount(1);
    }

    /// Runs `task`, and then the continuation that it returns, if any. What the task throws is reported.
    void run(std::function<Continuation()> task)
    {
        thread_.start([this, task = std::move(task)] {
            if (Result<Continuation> next = attempt(task); !next)
                notifications_.fail(next.error());
            else if (*next)
                onUiThread(*std::move(next));
        });
    }

    /// Drops a reference in the background, since a destructor may close files, unload a library or wait for a helper.
    void discard(std::shared_ptr<const void> object)
    {
        thread_.start([object = std::move(object)] mutable { object.reset(); });
    }

    void onUiThread(Continuation work) { QMetaObject::invokeMethod(this, std::move(work), Qt::QueuedConnection); }
    void waitForDone() { thread_.waitForDone(); }

private:
    Notifications& notifications_;
    QThreadPool thread_;
};

} // namespace terrane
