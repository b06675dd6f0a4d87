#include "lodcache/cache.hpp"

#include <format>
#include <span>

namespace lodcache {

using terrane::sdk::LodSource;

Cache::Cache(const TerraneCacheSetup& setup, Codec codec, std::unique_ptr<Storage> storage)
    : setup_(setup),
      codec_(codec),
      storage_(std::move(storage)),
      evictor_(*storage_, setup.limit_bytes, setup.keep_used)
{
}

bool Cache::runGuarded(const std::function<void()>& work)
{
    // Damaged storage has been emptied, so it gets a second try.
    for (int tries = 0; tries < 2; ++tries)
        try {
            work();
            return true;
        } catch (const Storage::WasDamaged&) {
            ++corrupt_;
        } catch (const std::exception& error) {
            if (!warned_.exchange(true))
                setup_.warn(&setup_,
                            std::format("the far view cannot be cached in {} ({}), so it will be generated each time",
                                        setup_.folder, error.what())
                                .c_str());
            break;
        }
    return false;
}

std::optional<Decoded> Cache::read(const std::string& name)
{
    const std::optional<std::string> record = storage_->read(name);
    if (!record)
        return std::nullopt;
    std::expected<Decoded, DecodeError> decoded = codec_.decode(name, *record);
    if (decoded)
        return *std::move(decoded);
    if (decoded.error() == DecodeError::Corrupt) {
        ++corrupt_;
        evictor_.discard(name, record->size());
    }
    return std::nullopt;
}

void Cache::load(const TerraneLodKey& key, TerraneCacheLoad* load)
{
    if (!queue_.addLoad([this, name = nameOf(key), load] { runLoad(name, load); })) {
        ++misses_;
        load->done(load, nullptr);
    }
}

void Cache::runLoad(const std::string& name, TerraneCacheLoad* load)
{
    std::optional<Decoded> found;
    if (!load->cancelled(load)) {
        runGuarded([&] {
            found = read(name);
            if (found)
                evictor_.recordUse(name);
        });
        ++(found ? hits_ : misses_);
    }
    if (!found) {
        load->done(load, nullptr);
        return;
    }
    if (found->migrated)
        enqueue(name, found->source, false);
    const TerraneLodRegion region = found->source.view();
    load->done(load, &region);
}

void Cache::store(const TerraneLodKey& key, const TerraneLodRegion& region, bool wait)
{
    enqueue(nameOf(key), LodSource::copyOf(region), wait);
}

void Cache::enqueue(std::string name, LodSource source, bool wait)
{
    const auto sizeOf = [](const auto&... arrays) { return (std::span(arrays).size_bytes() + ...); };
    const std::size_t bytes =
        sizeOf(source.grounds, source.tints, source.profileNumbers, source.profiles, source.spans, source.names);
    auto save = [this, name = std::move(name), source = std::move(source)] {
        if (!runGuarded([&] { ++(evictor_.put(name, codec_.encode(name, source)) ? stored_ : refused_); }))
            ++failed_;
    };
    if (!queue_.addSave(std::move(save), bytes, wait))
        ++dropped_;
}

TerraneCacheStatistics Cache::statistics() const
{
    return {sizeof(TerraneCacheStatistics),
            evictor_.entries(),
            evictor_.bytes(),
            hits_,
            misses_,
            corrupt_,
            stored_,
            dropped_,
            refused_,
            failed_,
            queue_.pendingSaves()};
}

void Cache::maintain(std::uint32_t task)
{
    queue_.flush();
    const bool done = runGuarded([&] {
        if (task == TERRANE_CACHE_VERIFY)
            for (const Storage::Entry& entry : storage_->list())
                read(entry.name);
        if (task == TERRANE_CACHE_CLEAR)
            evictor_.clear();
        else if (task == TERRANE_CACHE_TRIM)
            evictor_.trim();
        else if (task != TERRANE_CACHE_FLUSH)
            evictor_.measure();
    });
    if (!done)
        ++failed_;
}

} // namespace lodcache
