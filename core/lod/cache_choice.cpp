#include "lod/cache_choice.hpp"

#include "base/text.hpp"
#include "formats/bytes.hpp"
#include "system/files.hpp"

namespace terrane {
namespace {

Result<> requireInstalled(const CacheChoice& choice, const CacheBackends& backends)
{
    if (choice.backend == CacheChoice::none || backends.contains(choice.backend))
        return {};
    return failure(ErrorCode::PluginMissing, "there is no cache backend {:?}; choose {}{}none", choice.backend,
                   joined(backends | std::views::keys), backends.empty() ? "" : " or ");
}

constexpr std::string_view markerPrefix = "open.";

std::string markerPrefixOf(const Plugin& backend)
{
    return std::format("{}{:016x}.", markerPrefix, backend.digest);
}

class MarkedCache {
public:
    MarkedCache(const std::filesystem::path& folder, const Plugin& backend)
        // While a backend is being replaced, two of them are open.
        : marker_(folder / std::format("{}{}", markerPrefixOf(backend), static_cast<const void*>(this)))
    {
        std::ignore = attempt([&] { // The backend reports a folder that cannot be written.
            create_directories(folder);
            writeFile(marker_, {});
        });
    }
    MarkedCache(const MarkedCache&) = delete;
    MarkedCache& operator=(const MarkedCache&) = delete;
    ~MarkedCache()
    {
        cache.reset();
        std::error_code ignored;
        std::filesystem::remove(marker_, ignored);
    }

    std::shared_ptr<LodCache> cache;

private:
    std::filesystem::path marker_;
};

} // namespace

Result<Change> chooseCache(World& world, const CacheChoice& choice, const CacheBackends& backends)
{
    return requireInstalled(choice, backends).and_then([&] { return world.setCacheChoice(choice); });
}

Result<std::shared_ptr<LodCache>> openMarkedCache(const std::filesystem::path& world, const CacheChoice& choice,
                                                  const CacheBackends& backends, Warn warn)
{
    const auto backend = backends.find(choice.backend);
    if (backend == backends.end() || backend->second.isShipped())
        return openCache(world, choice, backends, false, std::move(warn));
    const auto marked = std::make_shared<MarkedCache>(world / "lod_cache", backend->second);
    return openCache(world, choice, backends, false, std::move(warn)).transform([&](std::shared_ptr<LodCache>&& cache) {
        marked->cache = std::move(cache);
        return std::shared_ptr<LodCache>(marked, marked->cache.get());
    });
}

bool diedWithBackend(const std::filesystem::path& world, const Plugin* backend)
{
    bool died = false;
    std::error_code ignored;
    for (const std::filesystem::path& entry :
         listFolder(world / "lod_cache").value_or(std::set<std::filesystem::path>()))
        if (const std::string name = entry.filename().string();
            name.starts_with(markerPrefix) && is_regular_file(entry, ignored)) {
            died = died || (backend != nullptr && name.starts_with(markerPrefixOf(*backend)));
            std::filesystem::remove(entry, ignored);
        }
    return died;
}

Result<std::shared_ptr<LodCache>> openCache(const std::filesystem::path& world, const CacheChoice& choice,
                                            const CacheBackends& backends, bool keepUsed, Warn warn)
{
    if (choice.backend == CacheChoice::none)
        return nullptr;
    return requireInstalled(choice, backends).and_then([&] {
        return LodCache::open(
            backends.at(choice.backend),
            {world / "lod_cache", static_cast<std::uint64_t>(choice.limitMebibytes) << 20, keepUsed, std::move(warn)});
    });
}

} // namespace terrane
