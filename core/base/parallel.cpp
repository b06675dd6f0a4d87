#include "base/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>

namespace terrane {

Result<> parallelFor(std::size_t count, const Executor& executor, const std::function<void(std::size_t)>& work,
                     const Progress& progress)
{
    std::atomic<std::size_t> next = 0;
    std::mutex mutex;
    std::size_t done = 0;
    Result<> outcome;
    const auto drain = [&] {
        for (std::size_t index = next++; index < count; index = next++) {
            const Result<> result = attempt([&] { work(index); });
            const std::scoped_lock lock(mutex);
            if (outcome)
                outcome = result;
            if (outcome && progress)
                outcome = attempt([&] { progress(static_cast<double>(++done) / static_cast<double>(count)); });
            if (!outcome)
                return;
        }
    };
    const auto threads = static_cast<unsigned>(std::min<std::size_t>(count, executor.concurrency()));
    if (threads <= 1) {
        drain();
        return outcome;
    }
    TaskGroup others(executor, threads - 1);
    for (unsigned thread = 1; thread < threads; ++thread)
        others.post(drain);
    drain();
    others.wait();
    return outcome;
}

} // namespace terrane
