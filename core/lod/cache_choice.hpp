#pragma once

#include "lod/cache.hpp"
#include "world/world.hpp"

namespace terrane {

/// The cache backends that are installed, by id.
using CacheBackends = std::map<std::string, Plugin, std::less<>>;

/// Refuses a backend that is not installed. It is no undo step.
Result<Change> chooseCache(World& world, const CacheChoice& choice, const CacheBackends& backends);

/// Null if the world has none. `keepUsed` and `warn` are as in LodCache::Options.
Result<std::shared_ptr<LodCache>> openCache(const std::filesystem::path& world, const CacheChoice& choice,
                                            const CacheBackends& backends, bool keepUsed,
                                            std::function<void(Error)> warn);

} // namespace terrane
