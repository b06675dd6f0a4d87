#include "lod/cache_check.hpp"

#include "base/profiler.hpp"
#include "lod/builder.hpp"

#include <terrane/random.hpp>

#include <future>

namespace terrane {
namespace {

constexpr TerraneLodKey firstKey{sizeof(TerraneLodKey), 1, "trial", 1, 1, 1, 1, 1, 1};

/// Returns a region of rough land that differs from every other number's.
LodSource trialRegion(int number)
{
    sdk::Random random(1, number, 0);
    LodSource source{{}, {}, {}, {{}}, {{}}, "minecraft:stone\n"};
    source.profiles.front().span_count = 1;
    for (int cell = 0; cell < TERRANE_LOD_CELLS; ++cell) {
        source.grounds.push_back(static_cast<std::int16_t>(random.between(60, 67)));
        source.tints.push_back(static_cast<std::uint32_t>(number));
        source.profileNumbers.push_back(0);
    }
    return source;
}

/// Returns keys that each differ from the first in one field, with that field's name.
std::vector<std::pair<std::string_view, TerraneLodKey>> neighbouringKeys()
{
    std::vector<std::pair<std::string_view, TerraneLodKey>> keys;
    const auto add = [&](std::string_view name, auto field, auto value) {
        keys.emplace_back(name, firstKey).second.*field = value;
    };
    constexpr std::uint64_t highBit = 1 + (std::uint64_t{1} << 40);
    add("generator", &TerraneLodKey::generator, "trial.2");
    add("generator_version", &TerraneLodKey::generator_version, 2U);
    add("seed", &TerraneLodKey::seed, static_cast<std::int64_t>(highBit));
    add("world_digest", &TerraneLodKey::world_digest, highBit);
    add("local_digest", &TerraneLodKey::local_digest, highBit);
    add("level", &TerraneLodKey::level, 2);
    add("x", &TerraneLodKey::x, -1);
    add("z", &TerraneLodKey::z, -1);
    return keys;
}

class CacheChecker {
public:
    CacheChecker(const Plugin& backend, LodCache::Options options) : backend_(backend), options_(std::move(options))
    {
        reopen();
    }

    void reopen()
    {
        cache_.reset();
        cache_ = valueOrThrow(LodCache::open(backend_, options_));
    }

    void checkKeys()
    {
        if (load(firstKey))
            throwError(ErrorCode::PluginFailed, "it gave a region before any was stored");
        cache_->store(firstKey, trialRegion(0), true);
        cache_->maintain(TERRANE_CACHE_FLUSH);
        if (!holds(firstKey, 0))
            throwError(ErrorCode::PluginFailed, "a region that was stored and flushed is not found");
        for (const auto& [field, key] : neighbouringKeys())
            if (load(key))
                throwError(ErrorCode::PluginFailed, "it gave the region of a key whose {} differs; every field counts",
                           field);
    }

    /// Returns the regions in a second.
    double storeMany(const Executor& executor)
    {
        std::vector<LodSource> sources(count);
        for (int number = 0; number < count; ++number)
            sources[number] = trialRegion(number);
        const auto start = Clock::now();
        forEachKey(executor, [&](const TerraneLodKey& key) { cache_->store(key, sources[key.x], true); });
        cache_->maintain(TERRANE_CACHE_FLUSH);
        return count / std::chrono::duration<double>(Clock::now() - start).count();
    }

    double loadMany(const Executor& executor)
    {
        const auto start = Clock::now();
        forEachKey(executor, [&](const TerraneLodKey& key) { load(key); });
        const double rate = count / std::chrono::duration<double>(Clock::now() - start).count();
        forEachKey(executor, [&](const TerraneLodKey& key) { holds(key, key.x); });
        return rate;
    }

    void checkClearing(const Executor& executor)
    {
        cache_->store(firstKey, trialRegion(0), true);
        cache_->maintain(TERRANE_CACHE_CLEAR);
        const auto requireGone = [&](const TerraneLodKey& key) {
            if (load(key))
                throwError(ErrorCode::PluginFailed, "it still gives a region after TERRANE_CACHE_CLEAR");
        };
        requireGone(firstKey);
        forEachKey(executor, requireGone);
    }

private:
    static constexpr int count = 200;

    static void forEachKey(const Executor& executor, const std::function<void(const TerraneLodKey&)>& work)
    {
        valueOrThrow(parallelFor(count, executor, [&](std::size_t number) {
            TerraneLodKey key = firstKey;
            key.x = static_cast<int>(number);
            key.z = 100;
            work(key);
        }));
    }

    std::optional<LodSource> load(const TerraneLodKey& key)
    {
        std::promise<std::optional<LodSource>> answered;
        std::future answer = answered.get_future();
        cache_->load(key, {}, [answered = std::move(answered)](std::optional<LodSource> source) mutable {
            answered.set_value(std::move(source));
        });
        if (answer.wait_for(std::chrono::seconds(10)) != std::future_status::ready)
            throwError(ErrorCode::PluginFailed, "a load was not answered in 10 s; call `done` for a miss too");
        return answer.get();
    }

    /// A miss is allowed. Throws if another region comes.
    bool holds(const TerraneLodKey& key, int number)
    {
        const std::optional<LodSource> source = load(key);
        if (source && digestOf(*source, {}) != digestOf(trialRegion(number), {}))
            throwError(ErrorCode::PluginFailed,
                       "a region came back different from the one that was stored for its key");
        return source.has_value();
    }

    const Plugin& backend_;
    LodCache::Options options_;
    std::shared_ptr<LodCache> cache_;
};

} // namespace

CacheCheckResult checkCache(const Plugin& backend, const std::filesystem::path& folder, const Executor& executor,
                            const Warn& warn)
{
    CacheCheckResult result;
    const Executor several = executor.withConcurrency(std::max(executor.concurrency(), 4U));
    const Result<> finished = attempt([&] {
        CacheChecker checker(backend, {folder, std::uint64_t{1} << 30, false, warn});
        checker.checkKeys();
        const double stores = checker.storeMany(several);
        const double loads = checker.loadMany(several);
        checker.reopen();
        checker.loadMany(several);
        checker.checkClearing(several);
        result = {{}, stores, loads};
    });
    if (!finished)
        result.problems.push_back(finished.error().message);
    return result;
}

} // namespace terrane
