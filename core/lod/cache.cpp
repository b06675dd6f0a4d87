#include "lod/cache.hpp"

#include "lod/builder.hpp"
#include "voxel/built_in_looks.hpp"

#include <utility>

namespace terrane {
namespace {

/// Leaves out the looks that a generator declares, since they follow from its bytes and its settings.
std::uint64_t worldDigestOf(const Generator& generator)
{
    const Recipe& recipe = generator.recipe();
    std::string text =
        std::format("{} {} {} {}", lodBuilderVersion, generator.buildDigest(), recipe.height.min, recipe.height.max);
    for (const auto& [key, value] : recipe.settings)
        text += std::format(" {}={:?}", key, toText(value));
    for (const auto& [name, look] : builtInLooks())
        text += std::format(" {} {} {} {} {}", name, look.colour, std::to_underlying(look.form), look.emission,
                            look.vegetation);
    return digestOf(text, generator.inputsDigest());
}

struct PendingLoad {
    TerraneCacheLoad table;
    std::stop_token stop;
    LodCache::Answer answer;

    static PendingLoad* of(const TerraneCacheLoad* table) { return static_cast<PendingLoad*>(table->host_data); }
};

void finishLoad(TerraneCacheLoad* table, const TerraneLodRegion* region)
{
    const std::unique_ptr<PendingLoad> load(PendingLoad::of(table));
    std::optional<LodSource> source;
    if (const auto found = sdk::copyTable<TerraneLodRegion>(region); found.size != 0)
        source = LodSource::copyOf(found);
    load->answer(source && source->valid() ? std::move(source) : std::nullopt);
}

} // namespace

LodIdentity::LodIdentity(const Generator& generator)
    : generator_(generator.shared_from_this()), key_{sizeof(key_),
                                                     generator.recipe().version,
                                                     nullptr,
                                                     generator.recipe().seed,
                                                     worldDigestOf(generator),
                                                     0,
                                                     0,
                                                     0,
                                                     0}
{
}

TerraneLodKey LodIdentity::keyOf(RegionPos region) const
{
    TerraneLodKey key = key_;
    key.generator = generator_->recipe().generator.c_str();
    key.local_digest = generator_->localDigest(region.sampledArea(), region.cellSize()) +
                       generator_->fingerprint(region.sampledArea());
    key.level = region.level;
    key.x = region.x;
    key.z = region.z;
    return key;
}

LodCache::LodCache(Plugin backend, Options options)
    : backend_(std::move(backend)),
      options_(std::move(options)),
      folder_(options_.folder.string()),
      setup_{sizeof(setup_),
             options_.keepUsed,
             folder_.c_str(),
             options_.limitBytes,
             this,
             [](const TerraneCacheSetup* self, const char* message) {
                 static_cast<LodCache*>(self->host_data)->options_.warn(textOf(message));
             }},
      instance_(table_.open(&setup_))
{
}

LodCache::~LodCache()
{
    if (instance_)
        table_.close(instance_, 2000);
}

Result<> LodCache::validate(const Plugin& backend)
{
    const auto table = backend.copyTable<TerraneCacheBackend>();
    if (!table.open || !table.close || !table.load || !table.store || !table.statistics || !table.maintain)
        return failure(ErrorCode::PluginFailed, "its TerraneCacheBackend table is too short, or lacks a function");
    return {};
}

Result<std::shared_ptr<LodCache>> LodCache::open(const Plugin& backend, Options options)
{
    std::shared_ptr<LodCache> cache(new LodCache(backend, std::move(options)));
    if (!cache->instance_)
        return failure(ErrorCode::PluginFailed, "the cache backend {} did not start", backend.id);
    return cache;
}

void LodCache::load(const TerraneLodKey& key, std::stop_token stop, Answer answer)
{
    auto* load = new PendingLoad{{}, std::move(stop), std::move(answer)}; // finishLoad deletes it
    load->table = {sizeof(TerraneCacheLoad), load,
                   [](const TerraneCacheLoad* self) { return PendingLoad::of(self)->stop.stop_requested(); },
                   finishLoad};
    table_.load(instance_, &key, &load->table);
}

void LodCache::store(const TerraneLodKey& key, const LodSource& source, bool waitForRoom)
{
    const TerraneLodRegion region = source.view();
    table_.store(instance_, &key, &region, waitForRoom);
}

LodCache::Statistics LodCache::statistics() const
{
    Statistics statistics{};
    statistics.size = sizeof(statistics);
    table_.statistics(instance_, &statistics);
    return statistics;
}

LodCache::Statistics LodCache::maintain(std::uint32_t task)
{
    table_.maintain(instance_, task);
    return statistics();
}

} // namespace terrane
