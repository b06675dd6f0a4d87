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

    /// It points into this.
    TerraneLodKey keyOf(RegionPos region) const;

private:
    std::shared_ptr<const Generator> generator_;
    TerraneLodKey key_;
};

/// An open cache backend. Any thread but the UI's: a backend may be slow.
class LodCache {
public:
    struct Options {
        std::filesystem::path folder;
        std::uint64_t limitBytes = 0;
        /// Refuse records rather than evict those used since opening.
        bool keepUsed = false;
        /// Called on any thread.
        std::function<void(Error)> warn;
    };

    using Statistics = TerraneCacheStatistics;
    /// Called once, on any thread, and must not hold the cache. Nothing is a miss.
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
    /// One of TERRANE_CACHE_FLUSH and its kin.
    Statistics maintain(std::uint32_t task);

private:
    LodCache(Plugin backend, Options options);
    const TerraneCacheBackend& table() const { return backend_.as<TerraneCacheBackend>(); }

    Plugin backend_;
    Options options_;
    TerraneCacheSetup setup_;
    void* instance_;
};

} // namespace terrane
