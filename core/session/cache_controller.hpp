#pragma once

#include "host/plugins.hpp"
#include "session/listener.hpp"

namespace terrane {

/// Keeps the cache backend that a world has chosen open. The world works without one, so failures are only reported. It
/// is used on the write queue.
class CacheController {
public:
    /// If the last session died with the backend open, this changes the world to the default backend.
    CacheController(World& world, Plugins plugins, const SessionListener& listener);

    /// Returns null if there is none.
    const std::shared_ptr<LodCache>& cache() const { return cache_; }
    /// Opens the world's present choice, or else the default backend.
    void open();
    /// Opens the cache again if its backend has a new build, or has only now appeared.
    void setPlugins(Plugins plugins);

private:
    CacheChoice chosen() const { return world_.state().cache.orDefault(plugins_.paths.defaultCacheBackend); }
    CacheChoice byDefault() const { return {plugins_.paths.defaultCacheBackend, chosen().limitMebibytes}; }
    World& world_;
    Plugins plugins_;
    const SessionListener& listener_;
    std::shared_ptr<LodCache> cache_;
};

} // namespace terrane
