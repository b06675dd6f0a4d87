#pragma once

#include "lod/cache.hpp"
#include "world/world.hpp"

namespace terrane {

/// The cache backends that are installed, by id.
using CacheBackends = std::map<std::string, Plugin, std::less<>>;

/// Refuses a backend that is not installed. It is no undo step.
Result<Change> chooseCache(World& world, const CacheChoice& choice, const CacheBackends& backends);

/// A backend runs in the editor's own process. So that a user's backend cannot end every session, a file marks the time
/// for which it is open. This returns the cache, which removes the mark once it has closed.
Result<std::shared_ptr<LodCache>> openMarkedCache(const std::filesystem::path& world, const CacheChoice& choice,
                                                  const CacheBackends& backends, std::function<void(Error)> warn);
/// Removes any marks, and returns whether this build of a backend was open when the last session died.
bool diedWithBackend(const std::filesystem::path& world, const Plugin* backend);

/// Null if the world has none. `keepUsed` and `warn` are as in LodCache::Options.
Result<std::shared_ptr<LodCache>> openCache(const std::filesystem::path& world, const CacheChoice& choice,
                                            const CacheBackends& backends, bool keepUsed,
                                            std::function<void(Error)> warn);

} // namespace terrane
