#pragma once

#include "base/parallel.hpp"
#include "lod/cache.hpp"

namespace terrane {

struct FetchCounts {
    std::size_t generated = 0, cacheHits = 0;
};

struct FetchJob {
    std::span<const RegionPos> regions;
    /// Called for each region, concurrently and in no order. If it throws, the job fails.
    std::function<void(RegionPos, const LodSource&)> visit;
    unsigned threads = 1;
    Progress progress;
    std::stop_token stop{};
};

/// Takes from the cache what it has, and generates and stores the rest, waiting for room instead of dropping any.
/// `cache` may be null.
Result<FetchCounts> fetchRegions(const Generator& generator, LodCache* cache, const FetchJob& job);

} // namespace terrane
