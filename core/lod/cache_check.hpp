#pragma once

#include "lod/cache.hpp"

namespace terrane {

struct CacheCheckResult {
    std::vector<std::string> problems;
    /// The rates are 0 if the backend failed first.
    double storesPerSecond = 0, loadsPerSecond = 0;
};

/// Tries a backend in an empty folder for what would put wrong land on the screen, or hang the view: regions that come
/// back changed or for another key, loads that are never answered, and a clearing that leaves regions behind.
CacheCheckResult checkCache(const Plugin& backend, const std::filesystem::path& folder, const Executor& executor,
                            const Warn& warn);

} // namespace terrane
