#include "base/parallel.hpp"

#include <boost/asio/post.hpp>
#include <boost/asio/thread_pool.hpp>

#include <atomic>
#include <mutex>

namespace terrane {

Result<> parallelFor(std::size_t count, unsigned threads, const std::function<void(std::size_t)>& work,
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
    if (count <= 1 || threads == 1) {
        drain();
        return outcome;
    }
    boost::asio::thread_pool pool(threads);
    for (unsigned thread = 0; thread < threads; ++thread)
        boost::asio::post(pool, drain);
    pool.join();
    return outcome;
}

} // namespace terrane
