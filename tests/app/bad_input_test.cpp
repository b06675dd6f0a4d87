#include "support/checks.hpp"
#include "support/files.hpp"
#include "support/process.hpp"
#include "world/copy.hpp"
#include "world/world.hpp"

#include <QProcess>
#include <boost/json.hpp>

#include <csignal>
#include <fstream>
#include <sys/resource.h>
#include <thread>

using namespace terrane;
using namespace terrane::testing;

namespace {

namespace fs = std::filesystem;

struct EditedWorld : Scratch {
    fs::path file = folder / "world.sqlite";
    Words edit{"edit", folder, "fill", "--box", "0,70,0,3,73,3", "--block", "bricks"};
    Words counting{"count", folder, "--box", "0,70,0,3,73,3"};

    EditedWorld()
    {
        ask({"new", folder, "--generator", "flat"});
        ask(edit);
    }

    void checkHarmless(const Words& arguments, int status, std::string_view cause, const Words& environment = {}) const
    {
        const std::string before = contentsOf(file);
        checkRefusal(run(arguments, environment), status, cause);
        BOOST_TEST((contentsOf(file) == before), cause);
    }

    void checkEveryCommandRefuses(std::string_view cause) const
    {
        for (const Words& arguments : {edit,
                                       counting,
                                       {"info", folder},
                                       {"check", folder},
                                       {"undo", folder},
                                       {"set", folder, "--seed", "1"},
                                       {folder.string()}})
            checkHarmless(arguments, 1, cause);
    }
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(bad_input_suite, EditedWorld)

BOOST_AUTO_TEST_CASE(a_missing_world)
{
    fs::remove_all(folder);
    checkEveryCommandRefuses("there is no world at");
    BOOST_TEST(!fs::exists(folder));
}

BOOST_AUTO_TEST_CASE(a_damaged_world)
{
    const std::string whole = contentsOf(file);
    std::string flipped = whole;
    flipped[whole.find("\"seed\"") + 8] ^= 1;
    for (const std::string& damaged : {std::string(), std::string("not a database, but long enough to be read as one"),
                                       whole.substr(0, 5000), flipped}) {
        std::ofstream(file, std::ios::binary) << damaged;
        checkEveryCommandRefuses("world.sqlite is damaged");
    }
    BOOST_TEST(boost::json::parse(run({"check", folder, "--json"}).output).at("ok") == false);
}

BOOST_AUTO_TEST_CASE(a_newer_world)
{
    Database(file, Database::Access::Write).runScript("PRAGMA user_version = 3");
    checkEveryCommandRefuses("from a newer Terrane");
}

BOOST_AUTO_TEST_CASE(a_read_only_world_can_still_be_read)
{
    for (const fs::path& locked : {file, folder}) {
        fs::permissions(locked, fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write,
                        fs::perm_options::remove);
        checkHarmless(edit, 1, "is read-only");
        BOOST_TEST(ask(counting).at("non_air") == 64);
        BOOST_TEST(std::distance(fs::directory_iterator(folder), {}) == 1);
        fs::permissions(locked, fs::perms::owner_write, fs::perm_options::add);
    }
}

BOOST_AUTO_TEST_CASE(a_second_writer_is_told_so_and_readers_carry_on)
{
    const World first = valueOrThrow(World::open(folder));
    checkHarmless(edit, 1, "open for editing in another Terrane");
    checkHarmless({folder.string()}, 1, "open for editing in another Terrane");
    BOOST_TEST(ask(counting).at("non_air") == 64);
}

BOOST_AUTO_TEST_CASE(wrong_requests_fail_and_malformed_ones_are_usage_errors)
{
    checkHarmless({"new", folder}, 1, "already a world");
    checkHarmless({"new", root}, 1, "not empty");
    checkHarmless({"new", root / "other", "--generator", "nope"}, 1, "no generator \"nope\"");
    checkHarmless({"new", root / "other", "--height", "0,5000"}, 1, "within -2016,2015");
    BOOST_TEST(!fs::exists(root / "other"));
    checkHarmless({"set", folder, "--seed", "9", "--set", "hight=3"}, 1, "no setting \"hight\"");
    checkHarmless({"edit", folder, "fill", "--box", "0,0,0,1,320,1", "--block", "stone"}, 1, "outside the world");
    checkHarmless({"edit", folder, "fill", "--box", "0,0,0,99999999999,1,1", "--block", "stone"}, 1,
                  "outside the world");
    checkHarmless({"edit", folder, "fill", "--box", "-30000000,0,-30000000,30000000,9,30000000", "--block", "stone"}, 1,
                  "one edit may touch");
    checkHarmless({"edit", folder, "fill", "--box", "0,0,0,1,1,1", "--block", "oak\nplanks"}, 1, "is not a block");
    checkHarmless({"count", folder, "--box", "0,0,0,30000000,1,30000000"}, 1, "one count may cover");
    checkHarmless({"ground", folder, "--at", "30000001,0"}, 1, "outside the world");
    checkHarmless({"undo", folder, "--steps", "2"}, 1, "it has 1");
    checkHarmless({"redo", folder}, 1, "nothing to redo");
    checkHarmless({"render", folder, "-o", root / "missing/a.png"}, 1, "cannot write");

    checkHarmless({"count", folder}, 2, "--box is required");
    checkHarmless({"count", folder, "--box", "1,2,3"}, 2, "x0,y0,z0,x1,y1,z1");
    checkHarmless({"render", folder, "-o", root / "a.png", "--camera", "nan,0,0"}, 2, "--camera takes x,y,z");
    checkHarmless({"render", folder, "-o", root / "a.png", "--api", "metal"}, 2, "opengl or vulkan");
    checkHarmless({"cout", folder}, 2, "not expected");
}

BOOST_AUTO_TEST_CASE(a_missing_display_or_driver_is_named)
{
    const Words render{"render", folder, "-o", root / "a.png"};
    for (const Words& arguments : {render, {folder.string()}}) {
        checkHarmless(arguments, 1, "xvfb-run", {"DISPLAY", "WAYLAND_DISPLAY", "XDG_SESSION_TYPE", "QT_QPA_PLATFORM"});
        Words vulkan = arguments;
        vulkan.emplace_back("--api=vulkan");
        checkHarmless(vulkan, 1, "Vulkan did not start", {"VK_DRIVER_FILES=/nowhere.json"});
        checkHarmless(arguments, 1, "OpenGL 3.3 did not start", {"QT_QPA_PLATFORM=xcb", "QT_XCB_GL_INTEGRATION=none"});
    }
}

BOOST_AUTO_TEST_CASE(files_that_are_no_plugins_are_listed_with_the_reason)
{
    const fs::path plugins = root / "plugins";
    fs::copy(FIXTURE_FOLDER "/bad", plugins);
    const std::string real = contentsOf(FIXTURE_FOLDER "/good/wayward.so");
    std::ofstream(plugins / "text.so") << "hello";
    std::ofstream(plugins / "half.so") << real.substr(0, real.size() / 2);
    fs::copy_file(TOOLCHAIN_FOLDER "/lib/libxxhash.so", plugins / "other.so");

    const auto listed = ask({"plugin", "list", "--plugin-dir", plugins});
    std::map<std::string, std::string> errors;
    for (const auto& plugin : listed.at("plugins").as_array())
        errors[plugin.at("id").as_string().c_str()] =
            plugin.at("error").is_null() ? "" : plugin.at("error").as_string().c_str();
    BOOST_TEST(mentions(errors.at("text"), "not a 64-bit shared library"));
    BOOST_TEST(mentions(errors.at("half"), "cut short"));
    BOOST_TEST(mentions(errors.at("other"), "does not export terrane_plugin_entry"));
    BOOST_TEST(mentions(errors.at("future_abi"), "ABI 99"));
    BOOST_TEST(errors.at("terrain").empty());
}

BOOST_AUTO_TEST_CASE(a_write_that_the_disk_refuses_fails_whole)
{
    const Outcome outcome =
        runProgram("bash", {"-c", R"(trap '' XFSZ; ulimit -f 200; exec "$@")", "-", terranePath(), "edit", folder,
                            "fill", "--box", "0,-64,0,4000,319,4000", "--block", "sand"});
    checkRefusal(outcome, 1, "world.sqlite");
    BOOST_TEST(ask(counting).at_pointer("/blocks/minecraft:bricks") == 64);
    BOOST_TEST(ask({"check", folder}).at("ok") == true);
}

BOOST_AUTO_TEST_CASE(an_export_that_the_disk_refuses_leaves_the_old_file)
{
    ask({"edit", folder, "fill", "--box", "0,0,0,255,127,255", "--block", "stone,dirt,sand,gravel"}); // 2 MiB at best
    for (const char* name : {"a.schem", "a.mts", "a.vox", "a.glb", "save"}) {
        const fs::path target = root / "out" / name;
        fs::remove_all(root / "out");
        fs::create_directory(root / "out");
        Words exporting{"export", folder, target, "--force"};
        if (!target.has_extension())
            exporting.emplace_back("--format=minecraft");
        Words small = exporting;
        small.emplace_back("--box=0,0,0,15,200,15");
        ask(small);
        const fs::path witness = target.has_extension() ? target : target / "region/r.0.0.mca";
        const std::string before = contentsOf(witness);

        // It leaves room for the generator's copy.
        Words limited{"-c", R"(trap '' XFSZ; ulimit -f 800; exec "$@")", "-", terranePath()};
        limited.append_range(exporting);
        limited.emplace_back("--box=0,0,0,255,127,255");
        checkRefusal(runProgram("bash", limited), 1, "writing failed: File too large");
        BOOST_TEST((contentsOf(witness) == before), name);
        BOOST_TEST(std::distance(fs::directory_iterator(root / "out"), {}) == 1, name);
    }
}

BOOST_AUTO_TEST_CASE(a_copy_that_the_disk_refuses_leaves_no_world)
{
    ask({"edit", folder, "fill", "--box", "0,-64,0,999,319,999", "--block", "sand"});
    const auto world = valueOrThrow(WorldReader::open(folder, WorldReader::View::Snapshot));
    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit tight{100'000, usual.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &tight);
    const Result<> copied = copyWorld(*world, root / "copy");
    setrlimit(RLIMIT_FSIZE, &usual);
    std::ignore = std::signal(SIGXFSZ, handler);
    BOOST_TEST(failsWith(copied, "world.sqlite"));
    BOOST_TEST(!fs::exists(root / "copy/world.sqlite"));
    BOOST_TEST(copyWorld(*world, root / "copy").has_value());
    BOOST_TEST(ask({"check", root / "copy"}).at("ok") == true);
}

BOOST_AUTO_TEST_CASE(killing_a_writer_leaves_a_whole_action)
{
    // Kills are spread over the time that an edit takes here, so some land before its commit and some after.
    const auto fillWith = [&](int shade) {
        return Words{
            "edit", folder, "fill", "--box", "-700,100,-700,700,200,700", "--block", std::format("#{:06x}", shade)};
    };
    const auto started = std::chrono::steady_clock::now();
    ask(fillWith(0));
    const auto duration = std::chrono::steady_clock::now() - started;

    int shown = 0;
    std::int64_t steps = 2;
    Dice dice(4);
    for (int shade = 1; shade <= 200; ++shade) {
        QProcess writer;
        startProgram(writer, terranePath(), fillWith(shade));
        std::this_thread::sleep_for(duration * dice.between(0, 1500) / 1000);
        writer.kill();
        const bool finished = finish(writer).status == 0;

        const std::int64_t now = ask({"info", folder}).at("undo_steps").as_int64();
        BOOST_TEST((now == steps + 1 || (now == steps && !finished)));
        shown = now > std::exchange(steps, now) ? shade : shown;
        const BlockCount row = count({{-700, 100, 650}, {700, 200, 650}});
        BOOST_TEST(row.blocks.at(std::format("color:#{:06x}", shown)) == 1401 * 101);
    }
    BOOST_TEST((steps > 2 && steps < 202));
    BOOST_TEST(ask({"check", folder}).at("ok") == true);
}

BOOST_AUTO_TEST_SUITE_END()
