#pragma once

#include "generate/generator.hpp"
#include "lod/region.hpp"

#include <terrane/cache.h>

#include <filesystem>
#include <functional>

namespace terrane {

/// Makes the cache keys of one generator's regions.
class LodIdentity {
public:
    explicit LodIdentity(const Generator& generator);

    /// The key points into this object.
    TerraneLodKey keyOf(RegionPos region) const;

private:
    std::shared_ptr<const Generator> generator_;
    TerraneLodKey key_;
};

/// An open cache backend. Any thread but the UI's may use it, since a backend may be slow.
class LodCache {
public:
    struct Options {
        std::filesystem::path folder;
        std::uint64_t limitBytes = 0;
        /// Makes the backend refuse records rather than evict those used since opening.
        bool keepUsed = false;
        /// The backend calls this on any thread.
        Warn warn;
    };

    using Statistics = TerraneCacheStatistics;
    /// Is called once, on any thread, and with nothing for a miss. It must not own the cache.
    using Answer = std::move_only_function<void(std::optional<LodSource>)>;

    static Result<> validate(const Plugin& backend);
    static Result<std::shared_ptr<LodCache>> open(const Plugin& backend, Options options);
    LodCache(const LodCache&) = delete;
    LodCache& operator=(const LodCache&) = delete;
    /// Gives pending stores two seconds.
    ~LodCache();

    const Plugin& backend() const { return backend_; }

    void load(const TerraneLodKey& key, std::stop_token stop, Answer answer);
    void store(const TerraneLodKey& key, const LodSource& source, bool waitForRoom);
    Statistics statistics() const;
    /// `task` is one of the values from TERRANE_CACHE_FLUSH to TERRANE_CACHE_CLEAR.
    Statistics maintain(std::uint32_t task);

private:
    LodCache(Plugin backend, Options options);
    Plugin backend_;
    TerraneCacheBackend table_ = backend_.copyTable<TerraneCacheBackend>();
    Options options_;
    std::string folder_;
    TerraneCacheSetup setup_;
    void* instance_;
};

} // namespace terrane
