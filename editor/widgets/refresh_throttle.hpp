#pragma once

#include <QTimer>

namespace terrane {

/// Merges a burst of changes into one refresh. Its timer runs only after a request, so an idle editor never wakes.
class RefreshThrottle : public QObject {
    Q_OBJECT

public:
    RefreshThrottle()
    {
        timer_.setSingleShot(true);
        timer_.setInterval(80);
        connect(&timer_, &QTimer::timeout, this, &RefreshThrottle::due);
    }

    void request()
    {
        if (!timer_.isActive())
            timer_.start();
    }
    void refreshNow() { Q_EMIT due(); }

Q_SIGNALS:
    void due();

private:
    QTimer timer_;
};

} // namespace terrane
