#pragma once

#include "model/document.hpp"

namespace terrane {

/// Measures and clears the open world's cache, apart from other background work because a backend may be slow.
class CacheMonitor : public QObject {
    Q_OBJECT

public:
    explicit CacheMonitor(Document& document) : document_(document), tasks_(document.executor()) {}

    void chooseBackend(const std::string& backend);
    void clear();
    /// Asks for statistics, which arrive through `measured`.
    void refresh();

Q_SIGNALS:
    /// There are no statistics if the world has no cache.
    void measured(const std::optional<terrane::LodCache::Statistics>& statistics);

private:
    Document& document_;
    bool isRefreshing_ = false, refreshesAgain_ = false;
    /// The cache whose size is already known. Only `tasks_` uses this.
    std::weak_ptr<LodCache> measuredCache_;
    TaskGroup tasks_;
};

} // namespace terrane
