#pragma once

#include "base/result.hpp"

#include <cstddef>
#include <functional>
#include <stop_token>
#include <utility>

namespace terrane {

/// Told the fraction done, from 0 to 1, by one thread at a time. May be empty.
using Progress = std::function<void(double)>;

/// How long work is run and watched.
struct JobControl {
    unsigned threads = 1;
    Progress progress{};
    std::stop_token stop{};

    /// Aborts once it is stopped.
    void report(double done) const
    {
        if (stop.stop_requested())
            throwError("it was cancelled");
        if (progress)
            progress(done);
    }

    /// For one of several equal stages, counted from 0.
    JobControl stage(int index, int count) const
    {
        return {threads, [whole = *this, index, count](double done) { whole.report((index + done) / count); }, stop};
    }
};

/// One of several parts of a job, counting from 0.
struct Shard {
    int index = 0, count = 1;

    bool takes(std::size_t number) const { return std::cmp_equal(number % count, index); }
};

/// Calls `work` with each index below `count`, and waits. The first exception, from it or from `progress`, stops
/// it and becomes the error.
Result<> parallelFor(std::size_t count, unsigned threads, const std::function<void(std::size_t)>& work,
                     const Progress& progress = {});

} // namespace terrane
