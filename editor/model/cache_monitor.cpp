#include "model/cache_monitor.hpp"

namespace terrane {

void CacheMonitor::chooseBackend(const std::string& backend)
{
    document_.submit([backends = document_.plugins().cacheBackends, backend](const EditContext& context) {
        return chooseCache(context.world, {backend, context.world.state().cache.limitMebibytes}, backends);
    });
}

void CacheMonitor::clear()
{
    // Holding the session instead would keep its world locked for as long as a slow backend takes.
    tasks_.post([cache = document_.cache()] {
        if (cache)
            cache->maintain(TERRANE_CACHE_CLEAR);
    });
    refresh();
}

void CacheMonitor::refresh()
{
    refreshesAgain_ = isRefreshing_;
    if (!document_.isOpen() || std::exchange(isRefreshing_, true))
        return;
    tasks_.post([this, cache = document_.cache()] {
        std::optional<LodCache::Statistics> statistics;
        if (cache)
            statistics = cache->maintain(std::exchange(measuredCache_, cache).lock() == cache ? TERRANE_CACHE_FLUSH
                                                                                              : TERRANE_CACHE_MEASURE);
        QMetaObject::invokeMethod(this, [this, statistics] {
            isRefreshing_ = false;
            Q_EMIT measured(statistics);
            if (refreshesAgain_)
                refresh();
        });
    });
}

} // namespace terrane
