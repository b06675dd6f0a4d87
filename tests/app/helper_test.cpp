#include "base/text.hpp"
#include "host/messages.hpp"
#include "support/checks.hpp"
#include "support/files.hpp"
#include "support/process.hpp"

#include <QProcess>
#include <boost/json/parse.hpp>

using namespace terrane;
using namespace terrane::testing;
using namespace std::chrono_literals;

namespace {

struct HelperFixture : Scratch {
    std::array<std::filesystem::path, 2> folders{FIXTURE_FOLDER "/good", FIXTURE_FOLDER "/baseline"};
    PluginHost host{folders, hostPaths(), {.limits = {.silence = 1500ms, .mebibytes = 200}}};

    std::shared_ptr<const Generator> start(const std::string& id, std::vector<std::string> settings = {}) const
    {
        return testing::start(recipeOf(id, 1, std::move(settings), {}, host.generators()), host.generators());
    }
};

bool sameTile(const Tile& a, const Tile& b)
{
    return a.firstChunk == b.firstChunk && a.surfaces == b.surfaces &&
           std::ranges::equal(a.chunks, b.chunks, [](const Chunk& one, const Chunk& other) {
               return std::ranges::equal(one.palette(), other.palette()) &&
                      std::ranges::equal(one.planes(), other.planes());
           });
}

} // namespace

BOOST_FIXTURE_TEST_SUITE(helper_suite, HelperFixture)

BOOST_AUTO_TEST_CASE(a_helper_gives_what_the_same_library_gives_in_this_process)
{
    const PluginHost here(folders, hostPaths(), {.inProcess = true});
    for (const std::string id : {"terrain", "stairs"}) {
        const auto remote = start(id);
        const auto local = testing::start(remote->recipe(), here.generators());
        BOOST_TEST(childrenOf().size() == 1U);
        for (const int step : {1, 4, 256})
            BOOST_TEST(sameTile(valueOrThrow(remote->tile({{-3, 7}, step, step > 1})),
                                valueOrThrow(local->tile({{-3, 7}, step, step > 1}))));
        BOOST_TEST((valueOrThrow(remote->spawn()).voxel == valueOrThrow(local->spawn()).voxel));
        BOOST_TEST(std::ranges::equal(remote->biomes(), local->biomes(), {}, &Biome::id, &Biome::id));
        BOOST_TEST(remote->looks().of(block("stairs:tread")).emission ==
                   local->looks().of(block("stairs:tread")).emission);
    }
    BOOST_TEST(childrenOf().empty());
}

BOOST_AUTO_TEST_CASE(a_crash_names_the_plugin_the_tile_and_the_signal_and_other_tiles_go_on)
{
    for (const auto& [fault, cause] : {std::pair("segv", badAccess),
                                       {"abort", aborted},
                                       {"overflow", stackOverflow},
                                       {"exit", "status 3"},
                                       {"throw", "out of rock"}}) {
        const auto generator = start("wayward", {std::string("fault=") + fault});
        const Result<Tile> failed = generator->tile({.position = {}, .step = 4});
        BOOST_TEST(failsWith(failed, "the generator wayward failed on the tile at 0,0 with step 4: "));
        BOOST_TEST(failsWith(failed, cause));
        BOOST_TEST(generator->tile({{1, 0}}).has_value());
    }
    BOOST_TEST(failsWith(start("wayward", {"fault=block"})->tile({{2, 1}}), "64,32: it used block number 77"));
    BOOST_TEST(
        failsWith(attempt([&] { start("wayward", {"fault=stillborn"}); }), std::string("cannot start: it ") + aborted));
}

BOOST_AUTO_TEST_CASE(a_crash_is_not_blamed_on_the_tiles_that_were_running_beside_it)
{
    for (int round = 0; round < 10; ++round) {
        const auto generator = start("wayward", {"fault=segv"});
        std::atomic<int> failures = 0;
        valueOrThrow(parallelFor(200, Executor(6), [&](std::size_t at) {
            failures += generator->tile({{static_cast<int>(at) - 100, 0}}) ? 0 : 1;
        }));
        BOOST_TEST(failures == 1);
    }
}

BOOST_AUTO_TEST_CASE(a_generator_that_keeps_crashing_is_disabled)
{
    const auto generator = start("wayward", {"fault=segv", "everywhere=on"});
    for (int x = 1; x < 10; ++x)
        BOOST_TEST(!generator->tile({{x, 0}}).has_value());
    BOOST_TEST(failsWith(generator->tile({{20, 0}}), "the tile at 32,0: it crashed"));
    BOOST_TEST(childrenOf().empty());
}

BOOST_AUTO_TEST_CASE(an_endless_loop_and_a_runaway_allocation_are_ended_but_slow_progress_is_not)
{
    BOOST_TEST(failsWith(start("wayward", {"fault=loop"})->tile({}), "0,0: it made no progress for 1.5 s"));
    BOOST_TEST(failsWith(start("wayward", {"fault=hog"})->tile({}), "0,0: it took more than 200 MiB"));
    BOOST_TEST(start("wayward", {"fault=slow"})->tile({}).has_value());
}

BOOST_AUTO_TEST_CASE(a_loop_that_nobody_waits_for_any_more_is_still_ended)
{
    const auto generator = start("wayward", {"fault=loop"});
    const std::stop_source stop;
    stop.request_stop();
    BOOST_TEST(failsWith(generator->tile({}, stop.get_token()), "cancelled"));
    BOOST_TEST(eventually([] { return childrenOf().empty(); }));
    BOOST_TEST(failsWith(generator->tile({{1, 1}}), "0,0: it made no progress"));
}

BOOST_AUTO_TEST_CASE(a_suspended_helper_or_command_is_not_taken_for_an_endless_loop,
                     *onlyOnLinux("Windows has no Ctrl+Z"))
{
    const auto generator = start("wayward", {"fault=slow"});
    const int helper = childrenOf().at(0);
    // The shell stops this whole process for longer than the limit, as Ctrl+Z would, and the helper for longer still.
    QProcess shell;
    startProgram(shell, "sh",
                 {"-c", "sleep 0.3; kill -STOP $0 $1; sleep 2; kill -CONT $0; sleep 2; kill -CONT $1",
                  std::to_string(ownProcessId()), std::to_string(helper)});
    const Result<Tile> tile = generator->tile({});
    BOOST_TEST(finish(shell).status == 0);
    BOOST_TEST(tile.has_value(), tile.error_or(Error()).message);
}

BOOST_AUTO_TEST_CASE(each_shipped_plugin_is_found_without_loading_the_others)
{
    const std::array shipped{shippedFolder()};
    const PluginHost whole(shipped, hostPaths());
    for (const PluginRecord& record : whole.plugins().records) {
        PluginHost sparing(shipped, hostPaths(), {}, PluginHost::Loading::OnDemand);
        if (record.kind != "loader")
            sparing.load(std::format("{}@{}", record.id, record.version));
        BOOST_TEST(std::ranges::contains(sparing.plugins().records, record), record.id);
        BOOST_TEST(sparing.plugins().records.size() <= 4U, record.id);
    }
}

BOOST_AUTO_TEST_CASE(a_command_runs_only_the_scripts_that_it_may_need)
{
    const auto script = [](std::string_view id, std::string_view block) {
        return std::format("print('ran {}') return {{ id = {}, create = function(world) local top = world:block('{}') "
                           "return function(tile) tile:layers(0, 9, top) end end }}",
                           block, id, block);
    };
    save(root / "plugins/stuck.lua", "print('ran stuck') -- much like terrain, or flat\nwhile true do end");
    save(root / "plugins/any name.lua", script("\"flat\"", "bricks"));
    const Words plugins{"TERRANE_PLUGIN_PATH=" + (root / "plugins").string()};
    const auto groundOn = [&](const std::string& id) {
        BOOST_TEST(run({"new", root / id, "--generator", id}, plugins).status == 0);
        return run({"ground", root / id, "--at", "0,0"}, plugins);
    };
    BOOST_TEST(groundOn("terrain").errors == "");
    const Outcome overridden = groundOn("flat");
    BOOST_TEST((overridden.output.contains("bricks") && !overridden.errors.contains("ran stuck")));

    std::filesystem::remove(root / "plugins/stuck.lua");
    save(root / "plugins/other.lua", script("'com' .. 'puted'", "sand"));
    BOOST_TEST(mentions(groundOn("computed").output, "sand"));
}

BOOST_AUTO_TEST_CASE(plugins_load_without_a_temporary_folder, *onlyOnLinux("Windows loads a library only from a file"))
{
    const Words nowhere{"TMPDIR=/proc/none", "TERRANE_PLUGIN_PATH=" FIXTURE_FOLDER "/good"};
    for (const std::string id : {"terrain", "mesas", "stairs"}) {
        BOOST_TEST(run({"new", root / id, "--generator", id}, nowhere).errors == "");
        BOOST_TEST(run({"set", root / id, "--cache", "next"}, nowhere).errors == "");
    }
}

BOOST_AUTO_TEST_CASE(a_garbled_tile_is_rejected_or_is_valid)
{
    const auto generator = start("stairs");
    std::vector<std::byte> message(1 << 20);
    WireWriter out(message);
    out(TileMessage::Reply{valueOrThrow(generator->tile({}))});
    message.resize(out.size());
    SeededRandom rng(4);
    int refused = 0;
    for (int trial = 0; trial < 400; ++trial) {
        std::vector<std::byte> garbled(message.begin(), message.end() - (trial % 8 == 0 ? rng.between(1, 20'000) : 0));
        for (int flips = 0; flips < 8; ++flips)
            garbled[rng.between(0, static_cast<int>(garbled.size()) - 1)] ^= std::byte{1} << rng.between(0, 7);
        const Result<Tile> tile = attempt([&] {
            WireReader::BlockCache blocks;
            TileMessage::Reply reply{{}, {}, generator->biomes()};
            WireReader(garbled, blocks)(reply);
            return reply.tile;
        });
        refused += tile ? 0 : 1;
        std::uint32_t badIndices = 0;
        for (const Chunk& chunk : tile.value_or(Tile()).chunks)
            for (int pillar = 0; pillar < chunkArea; ++pillar)
                chunk.forEachRun(pillar, [&](int, int, std::uint32_t index) {
                    badIndices += index < chunk.palette().size() ? 0 : 1;
                });
        BOOST_TEST(badIndices == 0U);
    }
    BOOST_TEST((refused > 50 && refused < 400));
}

BOOST_AUTO_TEST_CASE(commands_survive_a_crash_cache_nothing_bad_and_keep_their_output_clean)
{
    const Words plugins{"TERRANE_PLUGIN_PATH=" FIXTURE_FOLDER "/good"};
    BOOST_TEST(run({"new", folder, "--generator=wayward", "--set=fault=segv", "--set=everywhere=on"}, plugins).status ==
               0);
    checkRefusal(run({"bake", folder, "--radius", "2000"}, plugins), 1, badAccess);
    BOOST_TEST(runJson({"cache", folder, "stats"}).at("entries") == 0);
    BOOST_TEST(run({"ground", folder, "--at", "0,0", "--in-process"}, plugins).status == -1);

    BOOST_TEST(run({"set", folder, "--set", "fault=chatter"}, plugins).status == 0);
    const Outcome chatty = run({"ground", folder, "--at", "0,0", "--json"}, plugins);
    BOOST_TEST(boost::json::parse(chatty.output).at("y") == 3);
    BOOST_TEST(mentions(chatty.errors, "a line on standard output"));
}

BOOST_AUTO_TEST_CASE(no_helper_outlives_a_host_that_is_killed)
{
    runJson({"new", folder, "--generator=wayward", "--set=fault=loop", "--plugin-dir", folders[0]});
    QProcess process;
    startProgram(process, terranePath(), {"ground", folder, "--at", "0,0", "--plugin-dir", folders[0]});
    int spinning = 0;
    BOOST_TEST_REQUIRE(eventually([&] {
        for (const int child : childrenOf(static_cast<int>(process.processId())))
            if (cpuSecondsOf(child) > 0.3)
                spinning = child;
        return spinning != 0;
    }));
    process.kill();
    finish(process);
    BOOST_TEST(eventually([&] { return !cpuSecondsOf(spinning); }));
}

BOOST_AUTO_TEST_SUITE_END()
