#include "base/profiler.hpp"

#include "commands/area_options.hpp"
#include "lod/builder.hpp"
#include "lod/fetch.hpp"
#include "lod/plan.hpp"

#include <atomic>
#include <future>

namespace terrane {
namespace {

/// Takes every Nth region, so that shards share each level evenly.
std::vector<RegionPos> shardOf(const std::vector<RegionPos>& regions, Shard shard)
{
    return {std::from_range, regions | std::views::drop(shard.index) | std::views::stride(shard.count)};
}

} // namespace

Runner defineBake(Arguments arguments)
{
    const auto folder = arguments.world();
    const AreaOptions area(arguments);
    const auto shard = arguments.withDefault("--shard", "I/N", "1/1", "Do only the Ith of N parts, counting from 1");
    return [=](Context& context) {
        const double radius = area.radius();
        const ReadWorld world = context.read(*folder);
        const auto start = Clock::now();
        const Shard part = parseShard(*shard);

        // Finding the spawn takes about as long as opening the cache.
        auto centre = std::async(std::launch::async, [&] { return area.centre(*world.generator); });
        FirstWarning warning;
        const auto cache = valueOrThrow(
            openCache(*folder, world.cacheChoice, context.cacheBackends(world.cacheChoice), true, std::ref(warning)));
        if (!cache)
            throwError(ErrorCode::Invalid, "{} has no cache to bake into; choose one with `terrane set --cache files`",
                       *folder);
        const std::vector<RegionPos> regions =
            shardOf(LodPlan{centre.get(), 0, radius, referenceDetail()}.regions(), part);
        const auto requireStored = [&](const LodCache::Statistics& statistics) {
            if (statistics.refused > 0)
                throwError(ErrorCode::TooLarge,
                           "these {} regions do not fit in the cache's {} MiB; raise it with `terrane set "
                           "--cache-limit`, or bake a smaller radius",
                           regions.size(), world.cacheChoice.limitMebibytes);
            if (statistics.failed > 0)
                throwError(ErrorCode::Io, "{}", warning.message());
        };

        // The digest is a sum, so order and sharding do not change it.
        std::atomic<std::uint64_t> digest = 0;
        const auto visit = [&](RegionPos region, const LodSource& source) {
            digest += digestOf(source, region);
            requireStored(cache->statistics());
        };
        const FetchCounts counts = valueOrThrow(fetchRegions(
            *world.generator, cache.get(), {regions, visit, context.executor, Context::progress("Baking")}));
        const LodCache::Statistics statistics = cache->maintain(TERRANE_CACHE_FLUSH);
        requireStored(statistics);

        const double seconds = std::chrono::duration<double>(Clock::now() - start).count();
        context.report(
            {{"regions", regions.size()},
             {"generated", counts.generated},
             {"cache_hits", counts.cacheHits},
             {"corrupt", statistics.corrupt},
             {"seconds", seconds},
             {"digest", std::format("{:016x}", digest.load())}},
            std::format("{} regions in {:.2f} s: {} were cached, and {} generated, {} of them to mend damage",
                        regions.size(), seconds, counts.cacheHits, counts.generated,
                        std::min<std::uint64_t>(statistics.corrupt, counts.generated)));
    };
}

} // namespace terrane
