#pragma once

#include "base/executor.hpp"
#include "base/result.hpp"

#include <cstddef>
#include <functional>
#include <stop_token>
#include <utility>

namespace terrane {

/// Receives the fraction done, from 0 to 1, from one thread at a time. It may be empty.
using Progress = std::function<void(double)>;

/// Says where a long job runs, where it reports progress, and how it is cancelled.
struct JobControl {
    Executor executor{};
    Progress progress{};
    std::stop_token stop{};

    /// Reports progress, and throws if the job has been cancelled.
    void report(double done) const
    {
        if (stop.stop_requested())
            throwError(ErrorCode::Cancelled, "it was cancelled");
        if (progress)
            progress(done);
    }

    /// Returns the control for one of several equal stages, counted from 0.
    JobControl stage(int index, int count) const
    {
        return {executor, [whole = *this, index, count](double done) { whole.report((index + done) / count); }, stop};
    }
};

/// One of several parts of a job, counted from 0.
struct Shard {
    int index = 0, count = 1;

    bool takes(std::size_t number) const { return std::cmp_equal(number % count, index); }
};

/// Calls `work` with each index below `count`, on the calling thread and on the executor's, and waits. The first
/// exception from `work` or `progress` ends the loop and becomes the error.
Result<> parallelFor(std::size_t count, const Executor& executor, const std::function<void(std::size_t)>& work,
                     const Progress& progress = {});

/// Asks the work that holds the source's tokens to stop, and returns a token for the work that replaces it.
inline std::stop_token supersede(std::stop_source& source)
{
    std::exchange(source, {}).request_stop();
    return source.get_token();
}

} // namespace terrane
