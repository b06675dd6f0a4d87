#include "session/cache_controller.hpp"

namespace terrane {

CacheController::CacheController(World& world, Plugins plugins, const SessionListener& listener)
    : world_(world), plugins_(std::move(plugins)), listener_(listener)
{
    const CacheChoice choice = chosen();
    const CacheChoice fallback = byDefault();
    const auto backend = plugins_.cacheBackends.find(choice.backend);
    if (diedWithBackend(world_.folder(), backend == plugins_.cacheBackends.end() ? nullptr : &backend->second)) {
        if (choice != fallback && world_.setCacheChoice(fallback))
            listener_.warned(std::format("Terrane crashed or was killed while it used the cache backend {}, so this "
                                         "world now uses {}; the Picture panel changes it back",
                                         choice.backend, fallback.backend));
        else
            plugins_.cacheBackends.erase(backend);
    }
    open();
}

void CacheController::open()
{
    const CacheChoice choice = chosen();
    const Warn report = [failed = listener_.failed](const std::string& problem) { failed({ErrorCode::Io, problem}); };
    auto opened = openMarkedCache(world_.folder(), choice, plugins_.cacheBackends, report);
    if (!opened) {
        Error error = opened.error();
        for (const PluginRecord& record : plugins_.records)
            if (record.id == choice.backend && record.error)
                error.message = std::format("the cache backend {} did not load: {}", record.id, record.error->message);
        const CacheChoice fallback = byDefault();
        if (choice != fallback)
            opened = openMarkedCache(world_.folder(), fallback, plugins_.cacheBackends, report);
        if (opened)
            error.message = std::format("the far view uses {} for now, since {}", fallback.backend, error.message);
        listener_.failed(error);
    }
    cache_ = opened.value_or(nullptr);
}

void CacheController::setPlugins(Plugins plugins)
{
    plugins_ = std::move(plugins);
    if (const auto backend = plugins_.cacheBackends.find(chosen().backend);
        backend != plugins_.cacheBackends.end() && (!cache_ || cache_->backend().digest != backend->second.digest))
        open();
}

} // namespace terrane
