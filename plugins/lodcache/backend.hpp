#pragma once

#include "lodcache/codec.hpp"
#include "lodcache/storage.hpp"

#include <terrane/cache.h>

namespace lodcache {

using MakeStorage = std::unique_ptr<Storage> (*)(const std::filesystem::path&);

void* openCache(const TerraneCacheSetup* setup, Codec codec, MakeStorage makeStorage) noexcept;

/// Builds the ABI's table around an `open` that calls `openCache`.
TerraneCacheBackend backendTable(void* (*open)(const TerraneCacheSetup*)) noexcept;

} // namespace lodcache
