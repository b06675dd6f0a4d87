#include "lod/cache_choice.hpp"

#include "base/text.hpp"

namespace terrane {
namespace {

Result<> requireInstalled(const CacheChoice& choice, const CacheBackends& backends)
{
    if (choice.backend == CacheChoice::none || backends.contains(choice.backend))
        return {};
    return failure("there is no cache backend {:?}; choose {}{}none", choice.backend,
                   joined(backends | std::views::keys), backends.empty() ? "" : " or ");
}

} // namespace

Result<Change> chooseCache(World& world, const CacheChoice& choice, const CacheBackends& backends)
{
    return requireInstalled(choice, backends).and_then([&] { return world.setCacheChoice(choice); });
}

Result<std::shared_ptr<LodCache>> openCache(const std::filesystem::path& world, const CacheChoice& choice,
                                            const CacheBackends& backends, bool keepUsed,
                                            std::function<void(Error)> warn)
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
