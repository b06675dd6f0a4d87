#pragma once

#include "session/read_jobs.hpp"

#include <QWidget>

class QProgressBar;
class QToolButton;

namespace terrane {

/// Shows a progress bar with a Cancel button for each long-running job.
class ActivityBars : public QWidget {
    Q_OBJECT

public:
    ActivityBars();

    void display(const std::vector<Activity>& activities);

private:
    struct Bar {
        std::stop_source stop;
        QProgressBar* progress;
        QToolButton* cancel;
    };
    Bar& add(const Activity& activity);

    std::vector<Bar> bars_;
};

} // namespace terrane
