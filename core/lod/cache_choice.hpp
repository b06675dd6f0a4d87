#pragma once

#include "lod/cache.hpp"
#include "world/world.hpp"

namespace terrane {

/// The cache backends that are installed, by id.
using CacheBackends = std::map<std::string, Plugin, std::less<>>;

/// Refuses a backend that is not installed. The choice is not an undo step.
Result<Change> chooseCache(World& world, const CacheChoice& choice, const CacheBackends& backends);

/// Opens a cache as `openCache` does. For a user's backend, a marker file exists until the cache has closed. A backend
/// runs in the editor's own process, so without the marker one that crashes would end every session.
Result<std::shared_ptr<LodCache>> openMarkedCache(const std::filesystem::path& world, const CacheChoice& choice,
                                                  const CacheBackends& backends, Warn warn);
/// Removes any marker files, and returns whether this build of a backend was open when the last session died.
bool diedWithBackend(const std::filesystem::path& world, const Plugin* backend);

/// Returns null if the world has no cache. `keepUsed` and `warn` are as in LodCache::Options.
Result<std::shared_ptr<LodCache>> openCache(const std::filesystem::path& world, const CacheChoice& choice,
                                            const CacheBackends& backends, bool keepUsed, Warn warn);

} // namespace terrane
