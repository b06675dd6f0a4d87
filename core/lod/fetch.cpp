#include "lod/fetch.hpp"

#include "lod/builder.hpp"

#include <condition_variable>

namespace terrane {
namespace {

/// Visits the regions that are cached, and returns the others in order.
std::vector<RegionPos> visitCached(LodCache& cache, const LodIdentity& identity, const FetchJob& job)
{
    constexpr std::size_t batchSize = 256;
    std::mutex mutex;
    std::condition_variable answered;
    std::size_t inFlight = 0;
    std::vector<bool> hit(job.regions.size());
    Result<> outcome;
    const auto awaitAtMost = [&](std::size_t count) {
        std::unique_lock lock(mutex);
        answered.wait(lock, [&] { return inFlight <= count; });
    };
    for (std::size_t index = 0; index < job.regions.size(); ++index) {
        if (index % batchSize == 0)
            awaitAtMost(batchSize);
        {
            const std::scoped_lock lock(mutex);
            ++inFlight;
        }
        cache.load(identity.keyOf(job.regions[index]), {}, [&, index](std::optional<LodSource> source) {
            const Result<> visited = source ? attempt([&] { job.visit(job.regions[index], *source); }) : Result<>();
            const std::scoped_lock lock(mutex);
            hit[index] = source.has_value();
            if (outcome)
                outcome = visited;
            if (--inFlight % batchSize == 0)
                answered.notify_one();
        });
    }
    awaitAtMost(0);
    valueOrThrow(outcome);

    std::vector<RegionPos> missed;
    for (std::size_t index = 0; index < hit.size(); ++index)
        if (!hit[index])
            missed.push_back(job.regions[index]);
    return missed;
}

} // namespace

Result<FetchCounts> fetchRegions(const Generator& generator, LodCache* cache, const FetchJob& job)
{
    return attempt([&] {
        const LodIdentity identity(generator);
        const std::vector<RegionPos> missed =
            cache ? visitCached(*cache, identity, job) : std::vector(std::from_range, job.regions);
        const auto generate = [&](std::size_t index) {
            const LodSource source = valueOrThrow(buildRegion(generator, missed[index], job.stop));
            if (job.stop.stop_requested()) // The source may be incomplete.
                throwError(ErrorCode::Cancelled, "it was cancelled");
            if (cache)
                cache->store(identity.keyOf(missed[index]), source, true);
            job.visit(missed[index], source);
        };
        valueOrThrow(parallelFor(missed.size(), job.threads, generate, job.progress));
        return FetchCounts{missed.size(), job.regions.size() - missed.size()};
    });
}

} // namespace terrane
