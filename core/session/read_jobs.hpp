#pragma once

#include "session/activity.hpp"

#include <list>
#include <mutex>

namespace terrane {

/// Runs work that changes no world, such as an export, beside editing. No job waits for another, and its failure or
/// cancellation touches nothing else. Any thread may call it.
class ReadJobs {
public:
    using Work = std::function<void(const JobControl&)>;

    /// Both listeners are called on the jobs' threads. A cancelled job has not failed.
    ReadJobs(Executor executor, std::function<void()> changed, std::function<void(Error)> failed)
        : executor_(std::move(executor)), changed_(std::move(changed)), failed_(std::move(failed))
    {
    }

    /// What `work` throws is reported.
    void start(std::string label, Work work);
    /// Shows work that runs on some other thread, from its first report of progress until the control's last copy ends.
    JobControl follow(std::string label);
    /// Cancels followed work from now on, as soon as it is slow enough to be shown.
    void cancelFollowed();
    int running() const;
    /// Returns the jobs that have run for long enough to be shown, the oldest first.
    std::vector<Activity> activities() const;
    /// Returns once no job is running or calling a listener. The destructor waits likewise.
    void wait();

private:
    struct Job {
        Activity activity;
        bool isShown = false, isFinished = false;
        std::optional<TaskGroup> task{};
    };
    void run(Job& job, Work work);
    void show(Job& job, double done);

    const Executor executor_;
    const std::function<void()> changed_;
    const std::function<void(Error)> failed_;
    mutable std::mutex mutex_;
    std::list<Job> jobs_;
    std::vector<std::weak_ptr<Job>> followed_;
    bool cancelsFollowed_ = false;
};

} // namespace terrane
