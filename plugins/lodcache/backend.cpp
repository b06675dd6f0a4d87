#include "lodcache/backend.hpp"

#include "lodcache/cache.hpp"

#include <cstring>

namespace lodcache {
namespace {

Cache& cacheAt(void* instance)
{
    return *static_cast<Cache*>(instance);
}

} // namespace

void* openCache(const TerraneCacheSetup* setup, Codec codec, MakeStorage makeStorage) noexcept
{
    try {
        return new Cache(*setup, codec, makeStorage(setup->folder));
    } catch (const std::exception& error) {
        setup->warn(setup, error.what());
        return nullptr;
    }
}

TerraneCacheBackend backendTable(void* (*open)(const TerraneCacheSetup*)) noexcept
{
    return {
        .size = sizeof(TerraneCacheBackend),
        .open = open,
        .close =
            [](void* instance, std::uint32_t milliseconds) {
                std::unique_ptr<Cache>(&cacheAt(instance))->close(std::chrono::milliseconds(milliseconds));
            },
        .load = [](void* instance, const TerraneLodKey* key,
                   TerraneCacheLoad* load) { cacheAt(instance).load(*key, load); },
        .store = [](void* instance, const TerraneLodKey* key, const TerraneLodRegion* region,
                    bool wait) { cacheAt(instance).store(*key, *region, wait); },
        .statistics =
            [](void* instance, TerraneCacheStatistics* out) {
                TerraneCacheStatistics statistics = cacheAt(instance).statistics();
                statistics.size = std::min(statistics.size, out->size);
                std::memcpy(out, &statistics, statistics.size);
            },
        .maintain = [](void* instance, std::uint32_t task) { cacheAt(instance).maintain(task); },
    };
}

} // namespace lodcache
