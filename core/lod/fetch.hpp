#pragma once

#include "base/parallel.hpp"
#include "lod/cache.hpp"

namespace terrane {

struct FetchCounts {
    std::size_t generated = 0, cacheHits = 0;
};

struct FetchJob {
    std::span<const RegionPos> regions;
    /// This is called for each region, concurrently and in any order. If it throws, the job fails.
    std::function<void(RegionPos, const LodSource&)> visit;
    unsigned threads = 1;
    Progress progress;
    std::stop_token stop{};
};

/// Loads cached regions, and generates and caches the rest, waiting if the save queue is full. `cache` may be null.
Result<FetchCounts> fetchRegions(const Generator& generator, LodCache* cache, const FetchJob& job);

} // namespace terrane
