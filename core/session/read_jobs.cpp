#include "session/read_jobs.hpp"

#include <algorithm>

namespace terrane {

void ReadJobs::start(std::string label, Work work)
{
    std::list<Job> finished; // They are destroyed once the lock is released.
    const std::scoped_lock lock(mutex_);
    for (auto job = jobs_.begin(); job != jobs_.end();)
        if (const auto current = job++; current->isFinished)
            finished.splice(finished.end(), jobs_, current);
    Job& job = jobs_.emplace_back(Activity{{}, std::move(label)});
    job.task.emplace(executor_).post([this, &job, work = std::move(work)] mutable { run(job, std::move(work)); });
}

void ReadJobs::run(Job& job, Work work)
{
    const std::stop_token stop = job.activity.stop.get_token();
    const Progress progress = throttled([&](double done) { show(job, done); });
    const Result<> outcome = attempt([&] { std::exchange(work, {})({executor_, progress, stop}); });
    if (!outcome && !stop.stop_requested())
        failed_(outcome.error());
    {
        const std::scoped_lock lock(mutex_);
        job.isFinished = true;
    }
    changed_();
}

void ReadJobs::show(Job& job, double done)
{
    {
        const std::scoped_lock lock(mutex_);
        job.activity.done = done;
        job.isShown = true;
        if (cancelsFollowed_ && !job.task)
            job.activity.stop.request_stop();
    }
    changed_();
}

JobControl ReadJobs::follow(std::string label)
{
    const auto job = std::make_shared<Job>(Activity{{}, std::move(label)});
    // The list must not hold the last reference when the listener is told that the work has ended.
    const std::shared_ptr<Job> running(job.get(), [this, kept = job](Job* /*job*/) mutable {
        const bool wasShown = std::exchange(kept, nullptr)->isShown;
        if (wasShown)
            changed_();
    });
    const std::scoped_lock lock(mutex_);
    std::erase_if(followed_, [](const std::weak_ptr<Job>& entry) { return entry.expired(); });
    followed_.push_back(job);

    return {executor_, throttled([this, running](double done) { show(*running, done); }),
            job->activity.stop.get_token()};
}

void ReadJobs::cancelFollowed()
{
    const std::scoped_lock lock(mutex_);
    cancelsFollowed_ = true;
}

int ReadJobs::running() const
{
    const std::scoped_lock lock(mutex_);
    return static_cast<int>(std::ranges::count(jobs_, false, &Job::isFinished));
}

std::vector<Activity> ReadJobs::activities() const
{
    const std::scoped_lock lock(mutex_);
    std::vector<Activity> shown;
    for (const Job& job : jobs_)
        if (job.isShown && !job.isFinished)
            shown.push_back(job.activity);
    for (const std::weak_ptr<Job>& entry : followed_)
        if (const std::shared_ptr<Job> job = entry.lock(); job && job->isShown)
            shown.push_back(job->activity);
    return shown;
}

void ReadJobs::wait()
{
    std::list<Job> all;
    const std::scoped_lock lock(mutex_);
    all.swap(jobs_);
}

} // namespace terrane
