#include "lod/builder.hpp"
#include "support/checks.hpp"

#include <fstream>
#include <future>

using namespace terrane;
using namespace terrane::testing;

namespace {

namespace fs = std::filesystem;

/// The cases test both backends through the ABI.
constexpr std::array backends{"files", "sqlite"};

struct Caches : Scratch {
    PluginHost host{pluginSearchPath(hostPaths(), {FIXTURE_FOLDER "/good"}), hostPaths()};
    std::shared_ptr<const Generator> generator = start(recipeOf("terrain"));
    LodIdentity identity{*generator};
    LodSource source = valueOrThrow(buildRegion(*generator, {4, 0, 0}));
    std::atomic<int> warnings = 0;

    std::shared_ptr<LodCache> open(const std::string& backend, std::uint64_t limit = 1 << 30, bool keepUsed = false)
    {
        BOOST_TEST_CHECKPOINT(backend);
        return valueOrThrow(LodCache::open(host.cacheBackends().at(backend),
                                           {folder, limit, keepUsed, [this](const std::string&) { ++warnings; }}));
    }

    TerraneLodKey key(int x) const { return identity.keyOf({4, x, 0}); }

    void store(LodCache& cache, const TerraneLodKey& where) const
    {
        cache.store(where, source, true);
        cache.maintain(TERRANE_CACHE_FLUSH);
    }

    bool has(LodCache& cache, const TerraneLodKey& where, const std::stop_token& stop = {}) const
    {
        std::promise<std::optional<LodSource>> promise;
        auto future = promise.get_future();
        cache.load(where, stop, [promise = std::move(promise)](std::optional<LodSource> found) mutable {
            promise.set_value(std::move(found));
        });
        const std::optional<LodSource> found = future.get();
        BOOST_TEST((!found || digestOf(*found, {}) == digestOf(source, {})));
        return found.has_value();
    }

    std::uint64_t recordSize()
    {
        const auto cache = open("files");
        store(*cache, key(0));
        const std::uint64_t bytes = cache->statistics().bytes;
        fs::remove_all(folder);
        return bytes;
    }

    std::vector<fs::path> files() const
    {
        std::vector<fs::path> found;
        for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder))
            if (entry.is_regular_file())
                found.push_back(entry);
        return found;
    }
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(cache_backends_suite, Caches)

BOOST_AUTO_TEST_CASE(a_record_survives_closing_and_is_found_only_by_its_whole_key)
{
    for (const char* backend : backends) {
        BOOST_TEST(!has(*open(backend), key(0)));
        open(backend)->store(key(0), source, false);
        const auto cache = open(backend);
        BOOST_TEST(has(*cache, key(0)));
        std::vector others(8, key(0));
        ++others[0].seed;
        ++others[1].generator_version;
        others[2].generator = "other";
        ++others[3].level;
        ++others[4].x;
        ++others[5].z;
        ++others[6].world_digest;
        ++others[7].local_digest;
        for (const TerraneLodKey& other : others)
            BOOST_TEST(!has(*cache, other));
        const auto statistics = cache->maintain(TERRANE_CACHE_VERIFY);
        BOOST_TEST(
            (statistics.hits == 1 && statistics.misses == 8 && statistics.entries == 1 && statistics.corrupt == 0));
        BOOST_TEST(cache->maintain(TERRANE_CACHE_CLEAR).bytes == 0U);
        BOOST_TEST(!has(*cache, key(0)));
    }
    BOOST_TEST(warnings == 0);
}

BOOST_AUTO_TEST_CASE(a_cancelled_load_is_answered_without_reading)
{
    for (const char* backend : backends) {
        const auto cache = open(backend);
        store(*cache, key(0));
        const std::stop_source stop;
        stop.request_stop();
        BOOST_TEST(!has(*cache, key(0), stop.get_token()));
        BOOST_TEST(cache->statistics().hits == 0U);
    }
}

BOOST_AUTO_TEST_CASE(damage_is_counted_removed_and_can_be_stored_over)
{
    for (const char* backend : backends)
        for (int damage = 0; damage < 3; ++damage) {
            BOOST_TEST_INFO_SCOPE(backend << ", damage " << damage);
            fs::remove_all(folder);
            open(backend)->store(key(0), source, true);
            const fs::path file = files().at(0);
            if (damage == 0)
                fs::resize_file(file, fs::file_size(file) / 2);
            else
                std::fstream(file, std::ios::in | std::ios::out)
                        .seekp(damage == 1 ? 0 : static_cast<std::streamoff>(fs::file_size(file) - 4000))
                    << std::string(3000, 'x');
            const auto cache = open(backend);
            BOOST_TEST(!has(*cache, key(0)));
            BOOST_TEST(cache->statistics().corrupt == 1U);
            BOOST_TEST(cache->maintain(TERRANE_CACHE_MEASURE).entries == 0U);
            store(*cache, key(0));
            BOOST_TEST(has(*cache, key(0)));
        }
    BOOST_TEST(warnings == 0);
}

BOOST_AUTO_TEST_CASE(a_folder_that_cannot_be_written_gives_one_warning)
{
    std::ofstream(folder) << "a file is in the way";
    for (const char* backend : backends) {
        const auto cache = open(backend);
        for (int x = 0; x < 5; ++x)
            store(*cache, key(x));
        BOOST_TEST(!has(*cache, key(0)));
        BOOST_TEST(cache->statistics().failed == 5U);
        BOOST_TEST(warnings.exchange(0) == 1);
    }
}

BOOST_AUTO_TEST_CASE(a_hundred_generator_builds_stay_under_the_limit_and_what_is_used_stays)
{
    const std::uint64_t limit = 20 * recordSize();
    for (const char* backend : backends) {
        store(*open(backend, limit), key(0));
        TerraneLodKey built = key(0);
        for (built.world_digest = 0; built.world_digest < 100; ++built.world_digest) {
            const auto cache = open(backend, limit);
            store(*cache, built);
            BOOST_TEST_REQUIRE(has(*cache, key(0)));
            BOOST_TEST(cache->maintain(TERRANE_CACHE_MEASURE).bytes <= limit);
        }
        built.world_digest = 99;
        BOOST_TEST(has(*open(backend), built));
        built.world_digest = 0;
        BOOST_TEST(!has(*open(backend), built));
        BOOST_TEST(std::distance(fs::directory_iterator(folder), {}) <= 20);
        fs::remove_all(folder);
    }
}

BOOST_AUTO_TEST_CASE(keeping_what_was_used_refuses_instead_of_evicting)
{
    const std::uint64_t limit = 5 * recordSize() + 100;
    for (const char* backend : backends) {
        store(*open(backend), key(-1));
        const auto cache = open(backend, limit, true);
        for (int x = 0; x < 8; ++x)
            store(*cache, key(x));
        BOOST_TEST(cache->statistics().refused == 3U);
        BOOST_TEST((has(*cache, key(0)) && has(*cache, key(4)) && !has(*cache, key(-1))));
    }
}

BOOST_AUTO_TEST_CASE(an_older_payload_is_migrated_and_a_newer_one_is_a_miss)
{
    store(*open("files"), key(0));
    {
        const auto next = open("next");
        BOOST_TEST(has(*next, key(0)));
        BOOST_TEST(next->maintain(TERRANE_CACHE_FLUSH).stored == 1U);
        BOOST_TEST(has(*next, key(0)));
        BOOST_TEST(next->maintain(TERRANE_CACHE_FLUSH).stored == 1U);
    }
    const auto today = open("files");
    BOOST_TEST(!has(*today, key(0)));
    BOOST_TEST(today->statistics().corrupt == 0U);
    BOOST_TEST(files().size() == 1U);
}

BOOST_AUTO_TEST_CASE(the_world_digest_follows_settings_height_and_the_plugins_bytes)
{
    const auto digest = [](const Recipe& recipe, const GeneratorCatalogue& catalogue = shippedGenerators()) {
        return LodIdentity(*start(recipe, catalogue)).keyOf({}).world_digest;
    };
    const PluginHost rebuilt(std::array<fs::path, 1>{FIXTURE_FOLDER "/baseline"}, hostPaths());
    const std::uint64_t original = key(0).world_digest;
    BOOST_TEST(digest(recipeOf("terrain")) == original);
    BOOST_TEST(digest(recipeOf("terrain", 1, {"trees=1.001"})) != original);
    BOOST_TEST(digest(recipeOf("terrain", 1, {}, {-64, 320})) != original);
    BOOST_TEST(digest(recipeOf("terrain"), rebuilt.generators()) != original);
}

BOOST_AUTO_TEST_SUITE_END()
