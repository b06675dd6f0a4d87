#pragma once

// TRANSITIONAL: these are only the default arguments of `SaveFolder` and `createProject`, for the editor. Delete this
// header once the editor passes the `HostPaths` that it was started with.

#include "base/system.hpp"

#include <cstdlib>

namespace terrane {

inline std::filesystem::path defaultCacheFolder()
{
    // NOLINTBEGIN(concurrency-mt-unsafe): Nothing changes the environment once threads run.
    const char* const cache = std::getenv("XDG_CACHE_HOME");
    const char* const home = std::getenv("HOME");
    // NOLINTEND(concurrency-mt-unsafe)
    if (cache != nullptr && std::filesystem::path(cache).is_absolute())
        return std::filesystem::path(cache) / "terrane";
    return home == nullptr ? "" : std::filesystem::path(home) / ".cache/terrane";
}

} // namespace terrane
