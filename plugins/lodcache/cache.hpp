#pragma once

#include "lodcache/codec.hpp"
#include "lodcache/evictor.hpp"
#include "lodcache/work_queue.hpp"

#include <terrane/cache.h>

namespace lodcache {

/// Implements an open cache on top of either storage. cache.h says what each call does.
class Cache {
public:
    Cache(const TerraneCacheSetup& setup, Codec codec, std::unique_ptr<Storage> storage);

    void close(std::chrono::milliseconds timeout) { queue_.close(timeout); }
    void load(const TerraneLodKey& key, TerraneCacheLoad* load);
    void store(const TerraneLodKey& key, const TerraneLodRegion& region, bool wait);
    TerraneCacheStatistics statistics() const;
    void maintain(std::uint32_t task);

private:
    /// Removes and counts a corrupt record.
    std::optional<Decoded> read(const std::string& name);
    void runLoad(const std::string& name, TerraneCacheLoad* load);
    void enqueue(std::string name, terrane::sdk::LodSource source, bool wait);
    /// Turns what `work` throws into a count or a warning. Returns whether the work finished.
    bool runGuarded(const std::function<void()>& work);

    const TerraneCacheSetup& setup_;
    const Codec codec_;
    const std::unique_ptr<Storage> storage_;
    Evictor evictor_;
    std::atomic<std::uint64_t> hits_ = 0, misses_ = 0, corrupt_ = 0, stored_ = 0, dropped_ = 0, refused_ = 0,
                               failed_ = 0;
    std::atomic<bool> warned_ = false;
    /// The queue comes last, so that its threads stop before the other members are destroyed.
    WorkQueue queue_{2};
};

} // namespace lodcache
