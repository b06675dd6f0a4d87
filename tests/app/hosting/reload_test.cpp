#include "base/text.hpp"
#include "edit/fill.hpp"
#include "hosting/hot_reloader.hpp"
#include "lod/coverage.hpp"
#include "session/session.hpp"
#include "support/checks.hpp"
#include "support/files.hpp"

#include <boost/algorithm/string/case_conv.hpp>

#include <future>

using namespace terrane;
using namespace terrane::testing;
namespace fs = std::filesystem;

namespace {

std::string script(int level)
{
    return std::format("return {{ id = 'evolving', create = function(world) local sand = world:block('sand') "
                       "return function(tile) tile:layers(0, {}, sand) end end }}",
                       level);
}

/// Streams a world while its plugins are watched.
struct ReloadFixture : Scratch {
    fs::path userFolder = root / "my plugins";
    /// Stands in for the folder of shipped plugins.
    fs::path trusted = root / "trusted";
    fs::path library = userFolder / "evolving" LIBRARY_EXTENSION;
    Focus focus{.position = {16, 80, 16}, .distance = 1500, .detail = 16};

    std::optional<PluginHost> host;
    std::unique_ptr<Session> session;
    std::mutex mutex;
    std::vector<PluginRecord> records;
    std::atomic<int> reloads = 0, failures = 0;
    std::optional<HotReloader> reloader;

    ReloadFixture()
    {
        fs::create_directories(userFolder);
        fs::create_directories(trusted);
        for (const char* name : {"lodcache" LIBRARY_EXTENSION, "lua" LIBRARY_EXTENSION})
            fs::copy_file(shippedFolder() / name, trusted / name);
    }

    void open(std::vector<std::string> settings = {})
    {
        PluginHost& plugins = host.emplace(std::array{userFolder, trusted}, pathsTrusting(trusted));
        World world =
            valueOrThrow(World::create(folder, recipeOf("evolving", 1, std::move(settings), {}, plugins.generators())));
        session = valueOrThrow(Session::start(std::move(world), plugins.plugins(), Executor(3),
                                              {[] {}, [this](const Error&) { ++failures; }}));
        session->streamer().setFocus(focus);
        const auto reloaded = [this](const Plugins& fresh) {
            const std::scoped_lock lock(mutex);
            session->setPlugins(fresh);
            records = fresh.records;
            ++reloads;
        };
        reloader.emplace(plugins, reloaded, [](const BuildReport&) {});
        settle();
    }

    void settle() const
    {
        BOOST_TEST_REQUIRE(eventually([this] { return session->pending() == 0; }));
        while (session->streamer().waitForUpdates())
            session->streamer().takeUpdates(1 << 20);
    }

    /// Waits until the streamed world has the block at height `y`.
    bool waitForBlock(int y, std::string_view state) const
    {
        return eventually([&] {
            session->streamer().takeUpdates(1 << 20);
            const auto column = session->streamer().column({0, 0});
            return column && blockAt(*column, y) == block(state);
        });
    }

    bool waitForLoadError(const fs::path& file, std::string_view cause)
    {
        return eventually([&] {
            const std::scoped_lock lock(mutex);
            return std::ranges::any_of(records, [&](const PluginRecord& record) {
                return record.path == file && record.usable && record.error && record.error->message.contains(cause);
            });
        });
    }

    bool waitForProblem(std::string_view cause) const
    {
        return eventually(
            [&] { return session->snapshot().generatorProblem.value_or(Error()).message.contains(cause); });
    }
};

/// Counts mapped plugin copies, descriptors, threads and helpers.
std::array<std::size_t, 4> resources()
{
    return {loadedPluginCopies().size(), openFileCount(), threadCount(), childrenOf().size()};
}

} // namespace

BOOST_FIXTURE_TEST_SUITE(reload_suite, ReloadFixture)

BOOST_AUTO_TEST_CASE(a_change_is_noticed_however_the_file_is_written)
{
    save(library, evolvingBuild("First"));
    open();
    const std::vector<std::function<void(const std::string&)>> ways{
        [&](const std::string& bytes) { save(library, bytes); },
        [&](const std::string& bytes) {
            save(root / "elsewhere", bytes);
            fs::rename(root / "elsewhere", library);
        },
        [&](const std::string& bytes) { // This writes as ld does, but slowly.
            fs::remove(library);
            std::ofstream out(library, std::ios::binary);
            out << bytes.substr(0, 9000) << std::flush;
            std::this_thread::sleep_for(std::chrono::milliseconds(200));
            out << bytes.substr(9000);
        },
        [&](const std::string& bytes) { writeThroughMapping(library, bytes); }, // That raises no event.
        [&](const std::string& bytes) {
            fs::remove_all(userFolder);
            std::this_thread::sleep_for(std::chrono::milliseconds(100));
            save(library, bytes);
        },
        [&](const std::string& bytes) {
            save(root / "build/real" LIBRARY_EXTENSION, bytes);
            fs::remove(library);
            makeLink("../build/real" LIBRARY_EXTENSION, library);
        },
        [&](const std::string& bytes) { save(root / "build/real" LIBRARY_EXTENSION, bytes); },
        [&](const std::string& bytes) {
            fs::remove(library);
            save(userFolder / ("Other Name/Other Name" + boost::to_upper_copy(std::string(LIBRARY_EXTENSION))), bytes);
        }};
    for (const auto& [index, write] : ways | std::views::enumerate) {
        write(evolvingBuild(index % 2 == 0 ? "Second" : "First"));
        BOOST_TEST_REQUIRE(waitForBlock(63, index % 2 == 0 ? "bricks" : "grass_block"), "way " << index);
    }
}

BOOST_AUTO_TEST_CASE(identical_bytes_and_a_new_name_cause_no_reload)
{
    save(library, evolvingBuild("First"));
    PluginHost unwatched(std::array{userFolder}, hostPaths());
    save(library, evolvingBuild("First"));
    BOOST_TEST(!unwatched.rescan());

    open();
    const auto before = session->snapshot().generator;
    fs::rename(library, userFolder / "renamed" LIBRARY_EXTENSION);
    BOOST_TEST(eventually([&] { return reloads > 0; }));
    settle();
    BOOST_TEST(session->snapshot().generator == before);
    BOOST_TEST(!session->snapshot().generatorProblem);
}

BOOST_AUTO_TEST_CASE(a_reload_keeps_the_world_and_gives_what_a_fresh_start_gives)
{
    save(library, evolvingBuild("First"));
    open({"level=150", "old=on"});
    session->submit(
        [](const EditContext& context) { return fillBox(context.world, {{0, 200, 0}, {0, 200, 0}}, block("glass")); });
    settle();
    const WorldState before = session->snapshot().state;

    save(library, evolvingBuild("Second"));
    BOOST_TEST(waitForBlock(100, "bricks")); // The new build clamps the level to 100.
    BOOST_TEST((waitForBlock(99, "stone") && waitForBlock(200, "glass")));
    settle();
    BOOST_TEST((session->snapshot().state.recipe == before.recipe));
    BOOST_TEST(session->snapshot().state.history.undoSteps == 1);
    const auto reader = valueOrThrow(WorldReader::open(folder, WorldReader::View::Snapshot));
    const auto digest = [&](const Generator& generator) {
        return valueOrThrow(countBlocks(generator, *reader, {{-40, -64, -40}, {40, 319, 40}}, Executor(2))).digest;
    };
    BOOST_TEST(digest(*session->snapshot().generator) ==
               digest(*start(before.recipe, PluginHost(std::array{userFolder}, hostPaths()).generators())));

    save(library, evolvingBuild("First"));
    BOOST_TEST(waitForBlock(150, "grass_block"));
}

BOOST_AUTO_TEST_CASE(a_file_that_does_not_load_leaves_the_last_good_build_running)
{
    for (const fs::path& file : {library, trusted / "evolving" LIBRARY_EXTENSION}) {
        const std::string good = evolvingBuild("First");
        save(file, good);
        open();
        const auto before = session->snapshot().generator;
        std::vector<std::pair<std::string, std::string>> breakages{
            {good.substr(0, good.size() / 2), "cut short"},
            {"", "not a 64-bit shared library"},
            {evolvingBuild("Unlinked"), unlinkedName},
            {contentsOf(shippedFolder() / "flat" LIBRARY_EXTENSION).substr(0, 400), "cut short"},
            {evolvingBuild("Unloadable"), aborted},
            {contentsOf(FIXTURE_FOLDER "/bad/future_abi" LIBRARY_EXTENSION), "ABI 99"}};
        if (file != library) // A trusted build would crash this process.
            breakages.emplace_back(evolvingBuild("Crashing"), aborted);
        for (const auto& [bytes, cause] : breakages) {
            save(file, bytes);
            BOOST_TEST_REQUIRE(waitForLoadError(file, cause), cause);
            settle();
            BOOST_TEST(session->snapshot().generator == before);
        }
        save(file, evolvingBuild("Second"));
        BOOST_TEST(waitForBlock(63, "bricks"));
        reloader.reset();
        session.reset();
        fs::remove(file);
        fs::remove_all(folder);
    }
}

BOOST_AUTO_TEST_CASE(edits_show_while_a_build_crashes_and_the_next_good_build_recovers)
{
    save(library, evolvingBuild("First"));
    open();
    const std::uint64_t cached = session->cache()->maintain(TERRANE_CACHE_MEASURE).entries;
    save(library, evolvingBuild("Crashing"));
    BOOST_TEST(
        eventually([&] { return session->streamer().status().problem.value_or(Error()).message.contains(aborted); }));
    session->submit(
        [](const EditContext& context) { return fillBox(context.world, {{0, 64, 0}, {0, 64, 0}}, block("glass")); });
    BOOST_TEST((waitForBlock(64, "glass") && waitForBlock(63, "grass_block")));
    settle();
    BOOST_TEST(session->cache()->maintain(TERRANE_CACHE_MEASURE).entries == cached);

    save(library, evolvingBuild("Second"));
    BOOST_TEST((waitForBlock(63, "bricks") && waitForBlock(64, "glass")));
    BOOST_TEST(!session->streamer().status().problem);
}

BOOST_AUTO_TEST_CASE(a_generator_that_goes_missing_or_changes_version_is_named_and_comes_back)
{
    save(library, evolvingBuild("First"));
    open();
    fs::remove(library);
    BOOST_TEST(waitForProblem("\"evolving\", which is not installed"));
    save(library, evolvingBuild("Bumped"));
    BOOST_TEST(waitForProblem("version 2 is installed"));
    BOOST_TEST(waitForBlock(63, "grass_block"));
    save(userFolder / "old" LIBRARY_EXTENSION, evolvingBuild("Second"));
    BOOST_TEST(waitForBlock(63, "bricks"));
    settle();
    BOOST_TEST(!session->snapshot().generatorProblem);
}

BOOST_AUTO_TEST_CASE(a_rebuilt_library_that_a_plugin_links_reloads_it_under_another_key)
{
    const auto compile = [&](const std::string& source, const fs::path& output, const std::vector<std::string>& flags) {
        save(root / "source.cpp", source);
        std::vector<std::string> command{
            testCompiler, "-shared", "-fPIC",        "-I", hostPaths().sdk.include.string(),
            "source.cpp", "-o",      output.string()};
        command.append_range(flags);
        const ChildProcess compiler(command, ChildProcess::Role::Tool, root);
        const bool succeeded = compiler.wait();
        BOOST_TEST_REQUIRE(succeeded, compiler.output());
    };
    // Windows has no search path in a library, and looks beside it.
    const fs::path linked = (isWindows ? userFolder : root) / "liblevel" LIBRARY_EXTENSION;
    const auto buildLevel = [&](int level) { compile(std::format("int level() {{ return {}; }}", level), linked, {}); };
    buildLevel(10);
    compile(R"(#include <terrane/generator.h>
        int level();
        static void* create(const TerraneGenerator*, const TerraneSetup* s) { s->block(s, "sand"); return 0; }
        static void fill(const void*, const TerraneTileRequest*, TerraneTile* t) { t->fill_layers(t, 0, level(), 1); }
        static const TerraneGenerator table{sizeof(table), 0, 0, create, 0, fill, 0};
        static const TerranePlugin plugin{sizeof(plugin), 1, TERRANE_GENERATOR_KIND, "evolving", "", "", &table};
        static const TerranePlugin* const plugins[]{&plugin};
        static const TerraneLibrary all{sizeof(all), TERRANE_ABI_VERSION, 1, plugins};
        const TerraneLibrary* terrane_plugin_entry(const TerraneHost*) { return &all; })",
            library, {"-L" + linked.parent_path().string(), "-llevel", "-Wl,-rpath," + root.string()});
    open();
    session->cache()->maintain(TERRANE_CACHE_FLUSH);
    const FetchCounts before = session->streamer().status().farCounts;

    buildLevel(20);
    BOOST_TEST_REQUIRE(waitForBlock(20, "sand"));
    settle();
    const StreamStatus after = session->streamer().status();
    BOOST_TEST(after.farCounts.cacheHits == before.cacheHits);
    BOOST_TEST(after.farCounts.generated - before.generated == after.regions);

    // A load that failed for a temporary reason is tried again when the file is touched.
    reloader.reset();
    fs::rename(linked, root / "away");
    PluginHost later(std::array{userFolder}, hostPaths());
    BOOST_TEST(failsWith(later.generators().named("evolving"), "liblevel" LIBRARY_EXTENSION));
    fs::rename(root / "away", linked);
    fs::last_write_time(library, fs::last_write_time(library) + std::chrono::seconds(1));
    BOOST_TEST((later.rescan() && later.generators().named("evolving").has_value()));
}

BOOST_AUTO_TEST_CASE(a_project_follows_its_modules_and_its_data_even_those_that_were_missing)
{
    const fs::path project = userFolder / "evolving";
    const auto saveMain = [&](std::string_view level) {
        save(project / "evolving.lua",
             std::format(
                 "return {{ id = 'evolving', create = function(world) local sand, level = world:block('sand'), {} "
                 "return function(tile) tile:layers(0, level, sand) end end }}",
                 level));
    };
    save(project / "parts/level.lua", "return 10");
    saveMain("require 'parts.level'");
    open();
    save(project / "parts/level.lua", "return 20");
    BOOST_TEST_REQUIRE(waitForBlock(20, "sand"));

    saveMain("require 'new.deep.level'");
    BOOST_TEST_REQUIRE(waitForProblem("there is no module"));
    save(project / "new/deep/level.lua", "return 30");
    BOOST_TEST_REQUIRE(waitForBlock(30, "sand"));

    saveMain("tonumber(world:read 'data/deep/level.txt')");
    BOOST_TEST_REQUIRE(waitForProblem("level.txt cannot be used"));
    for (const int level : {40, 50}) {
        save(project / "data/deep/level.txt", std::to_string(level));
        BOOST_TEST_REQUIRE(waitForBlock(level, "sand"));
    }
}

BOOST_AUTO_TEST_CASE(a_folder_that_cannot_be_watched_is_named_and_still_followed,
                     *onlyOnLinux("Wine hides a link that leads nowhere"))
{
    makeLink("loop", root / "loop");
    std::atomic<int> scans = 0;
    std::promise<std::string> warning;
    const FolderWatcher watcher(
        [&](const std::stop_token&) {
            ++scans;
            return FolderWatcher::Folders{root / "loop"};
        },
        [&](const std::string& text) { warning.set_value(text); });
    BOOST_TEST_REQUIRE(eventually([&] { return scans >= 2; }));
    BOOST_TEST(mentions(warning.get_future().get(), "cannot watch " + (root / "loop").string()));
}

BOOST_AUTO_TEST_CASE(going_back_to_an_earlier_build_comes_from_the_cache)
{
    save(userFolder / "a.lua", script(10));
    open();
    for (const int level : {20, 10}) {
        session->cache()->maintain(TERRANE_CACHE_FLUSH);
        const FetchCounts before = session->streamer().status().farCounts;
        save(userFolder / "a.lua", script(level));
        BOOST_TEST(waitForBlock(20, level == 20 ? "sand" : "air"));
        settle();
        const StreamStatus after = session->streamer().status();
        BOOST_TEST(after.farCounts.generated - before.generated == (level == 20 ? after.regions : 0));
    }
}

BOOST_AUTO_TEST_CASE(old_terrain_stays_until_coarse_new_terrain_covers_it)
{
    valueOrThrow(World::create(folder, recipeOf("flat")));
    Streamer streamer(start(recipeOf("flat")), valueOrThrow(WorldReader::open(folder, WorldReader::View::Snapshot)),
                      Executor(1));
    streamer.setFocus({.position = {16, 80, 16}, .distance = 4000, .detail = 200});
    Coverage coverage;
    std::map<std::tuple<int, int, int>, bool> isNew;
    const auto take = [&](bool renewed) {
        for (const MeshUpdate& update : streamer.takeUpdates(1)) {
            coverage.apply(update);
            if (update.presence == Presence::Arrives)
                isNew[{update.level, update.position.x, update.position.z}] = renewed;
            else if (update.presence == Presence::Leaves)
                isNew.erase({update.level, update.position.x, update.position.z});
        }
    };
    while (streamer.waitForUpdates())
        take(false);

    streamer.setGenerator(start(recipeOf("flat", 1, {"ground=90"})));
    std::vector<int> newLevelsShown;
    while (streamer.waitForUpdates()) {
        take(true);
        int drawn = 0; // Counts the meshes over the column 1 km east.
        for (int level = 0; level <= coarsestLevel; ++level)
            if (const auto found = isNew.find({level, 32 >> level, 0});
                found != isNew.end() && coverage.shows(level, 32 >> level, 0)) {
                ++drawn;
                if (found->second && !std::ranges::contains(newLevelsShown, level))
                    newLevelsShown.push_back(level);
            }
        BOOST_TEST_REQUIRE(drawn == 1);
    }
    BOOST_TEST(newLevelsShown == (std::vector{5, 4, 3, 2})); // At level 6, it is under 16 cells away.
}

BOOST_AUTO_TEST_CASE(two_hundred_reloads_while_streaming_leave_nothing_behind)
{
    const std::string cache = contentsOf(trusted / "lodcache" LIBRARY_EXTENSION);
    const std::array places{library, trusted / "evolving" LIBRARY_EXTENSION, userFolder / "evolving.lua"};
    const auto reload = [&](int round) {
        // Trailing bytes make every build new to the host and to the cache.
        const fs::path& place = places[round % places.size()];
        const std::string stamp = std::format(" --{}", round);
        const std::uint64_t generatorBefore = session->snapshot().generator->buildDigest();
        const std::uint64_t cacheBefore = session->cache()->backend().digest;
        for (const fs::path& other : places)
            fs::remove(other);
        save(place,
             (place.extension() == ".lua" ? script(63) : evolvingBuild(round % 2 == 0 ? "First" : "Second")) + stamp);
        if (round % 5 == 0)
            save(trusted / "lodcache" LIBRARY_EXTENSION, cache + stamp);
        BOOST_TEST_REQUIRE(eventually([&] {
            focus.position.x += 9;
            session->streamer().setFocus(focus);
            session->streamer().takeUpdates(1 << 20);
            return session->snapshot().generator->buildDigest() != generatorBefore &&
                   (round % 5 != 0 || session->cache()->backend().digest != cacheBefore);
        }));
    };
    // A helper has as many channels as it has ever had callers at once, so this ends on a plugin that has no helper.
    const auto resourcesAfter = [&](int firstRound, int rounds) {
        for (int round = firstRound; round < firstRound + rounds; ++round)
            reload(round);
        settle();
        session->cache()->maintain(TERRANE_CACHE_FLUSH);
        BOOST_TEST(eventually([] { return childrenOf().empty(); }));
        return resources();
    };
    save(library, evolvingBuild("First"));
    open();
    const auto early = resourcesAfter(0, 8);
    BOOST_TEST(early[0] >= 3U);
    resourcesAfter(8, 201);
    BOOST_TEST(eventually([&] { return std::ranges::equal(resources(), early, std::less_equal()); }),
               std::format("{} grew to {}", early, resources()));
    BOOST_TEST(failures == 0);
    BOOST_TEST(!session->streamer().status().problem);
}

BOOST_AUTO_TEST_SUITE_END()
