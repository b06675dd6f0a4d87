// A cache backend that keeps far terrain in memory. One that uses a disk should answer from threads of its own.
#include <terrane/cache.h>
#include <terrane/lod_source.hpp>

#include <map>
#include <mutex>
#include <optional>
#include <tuple>

namespace {

using terrane::sdk::LodSource;

// Every field of a key counts.
auto nameOf(const TerraneLodKey& key)
{
    return std::tuple(std::string(key.generator), key.generator_version, key.seed, key.world_digest, key.local_digest,
                      key.level, key.x, key.z);
}

// Any thread may call, and several at once.
class Memory {
public:
    static Memory& of(void* cache) { return *static_cast<Memory*>(cache); }

    std::optional<LodSource> find(const TerraneLodKey& key)
    {
        const std::scoped_lock lock(mutex_);
        const auto found = regions_.find(nameOf(key));
        return found == regions_.end() ? std::nullopt : std::optional(found->second);
    }
    void store(const TerraneLodKey& key, const TerraneLodRegion& region)
    {
        const std::scoped_lock lock(mutex_);
        if (regions_.size() == 1000)
            regions_.erase(regions_.begin());
        regions_[nameOf(key)] = LodSource::copyOf(region);
    }
    std::size_t size()
    {
        const std::scoped_lock lock(mutex_);
        return regions_.size();
    }
    void clear()
    {
        const std::scoped_lock lock(mutex_);
        regions_.clear();
    }

private:
    std::mutex mutex_;
    std::map<decltype(nameOf({})), LodSource> regions_;
};

constexpr TerraneCacheBackend backend{
    .size = sizeof(backend),
    .open = [](const TerraneCacheSetup* /*setup*/) -> void* { return new Memory; },
    .close = [](void* cache, uint32_t /*milliseconds*/) { delete static_cast<Memory*>(cache); },
    .load =
        [](void* cache, const TerraneLodKey* key, TerraneCacheLoad* load) {
            const std::optional<LodSource> source = Memory::of(cache).find(*key);
            const TerraneLodRegion region = source ? source->view() : TerraneLodRegion{};
            load->done(load, source ? &region : nullptr);
        },
    .store = [](void* cache, const TerraneLodKey* key, const TerraneLodRegion* region,
                bool /*wait*/) { Memory::of(cache).store(*key, *region); },
    .statistics = [](void* cache, TerraneCacheStatistics* out) { out->entries = Memory::of(cache).size(); },
    .maintain =
        [](void* cache, uint32_t task) {
            if (task == TERRANE_CACHE_CLEAR)
                Memory::of(cache).clear();
        },
};

} // namespace

const TerraneLibrary* terrane_plugin_entry(const TerraneHost* /*host*/)
{
    static const TerranePlugin plugin{sizeof(plugin), 1, TERRANE_CACHE_KIND, "my_cache", "My cache", "", &backend};
    static const TerranePlugin* const plugins = &plugin;
    static const TerraneLibrary library{sizeof(library), TERRANE_ABI_VERSION, 1, &plugins};
    return &library;
}
