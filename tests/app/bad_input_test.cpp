#include "support/checks.hpp"
#include "support/files.hpp"
#include "support/process.hpp"
#include "world/copy.hpp"
#include "world/world.hpp"

#include <QProcess>
#include <boost/algorithm/string/replace.hpp>
#include <boost/json.hpp>

#include <fstream>
#include <thread>

using namespace terrane;
using namespace terrane::testing;

namespace {

namespace fs = std::filesystem;

struct EditedWorld : Scratch {
    fs::path file = folder / "world.sqlite";
    Words editArgs{"edit", folder, "fill", "--box", "0,70,0,3,73,3", "--block", "bricks"};
    Words countArgs{"count", folder, "--box", "0,70,0,3,73,3"};

    EditedWorld()
    {
        runJson({"new", folder, "--generator", "flat"});
        runJson(editArgs);
    }

    void checkRejected(const Words& arguments, int status, std::string_view cause, const Words& environment = {}) const
    {
        const std::string before = contentsOf(file);
        checkRefusal(run(arguments, environment), status, cause);
        BOOST_TEST((contentsOf(file) == before), cause);
    }

    void checkEveryCommandRefuses(std::string_view cause) const
    {
        for (const Words& arguments : {editArgs,
                                       countArgs,
                                       {"info", folder},
                                       {"check", folder},
                                       {"undo", folder},
                                       {"set", folder, "--seed", "1"},
                                       {folder.string()}})
            checkRejected(arguments, 1, cause);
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

BOOST_AUTO_TEST_CASE(an_unknown_brush_or_kind_of_layer_is_newer_and_not_damaged)
{
    runJson({"edit", folder, "raise", "--at", "0,0", "--radius", "9", "--by", "5"});
    const std::string original = contentsOf(file);
    for (const auto& [name, known] :
         {std::pair(featureDocument({2, 1}), "raise/1"), {std::string(layersDocument), "landscape"}}) {
        save(file, original);
        {
            Store store = Store::open(folder, Database::Access::Write);
            const BlobId old = store.documentBlob(name);
            const std::string changed = boost::replace_first_copy(store.blob(old), known, "crater/1");
            store.setDocumentBlob(name, store.addBlob(changed));
        }
        for (const Words& arguments : {editArgs, countArgs, {"check", folder}, {"recover", folder, root / "copy"}})
            checkRejected(arguments, 1, "unknown kind \"crater/1\"); update Terrane");
        BOOST_TEST(!fs::exists(root / "copy"));
    }
}

BOOST_AUTO_TEST_CASE(a_read_only_world_can_still_be_read)
{
    // A folder has no such mark on Windows.
    for (const fs::path& locked : {file, isWindows ? file : folder}) {
        fs::permissions(locked, fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write,
                        fs::perm_options::remove);
        checkRejected(editArgs, 1, "is read-only");
        BOOST_TEST(runJson(countArgs).at("non_air") == 64);
        BOOST_TEST(std::distance(fs::directory_iterator(folder), {}) == 1);
        fs::permissions(locked, fs::perms::owner_write, fs::perm_options::add);
    }
}

BOOST_AUTO_TEST_CASE(a_second_writer_is_rejected_and_readers_still_work)
{
    const World first = valueOrThrow(World::open(folder));
    checkRejected(editArgs, 1, "open for editing in another Terrane");
    checkRejected({folder.string()}, 1, "open for editing in another Terrane");
    BOOST_TEST(runJson(countArgs).at("non_air") == 64);
}

BOOST_AUTO_TEST_CASE(wrong_requests_fail_and_malformed_ones_are_usage_errors)
{
    checkRejected({"new", folder}, 1, "already a world");
    checkRejected({"new", root}, 1, "not empty");
    checkRejected({"new", root / "other", "--generator", "nope"}, 1, "no generator \"nope\"");
    checkRejected({"new", root / "other", "--height", "0,5000"}, 1, "within -2016,2015");
    BOOST_TEST(!fs::exists(root / "other"));
    checkRejected({"set", folder, "--seed", "9", "--set", "hight=3"}, 1, "no setting \"hight\"");
    checkRejected({"edit", folder, "fill", "--box", "0,0,0,1,320,1", "--block", "stone"}, 1, "outside the world");
    checkRejected({"edit", folder, "fill", "--box", "0,0,0,99999999999,1,1", "--block", "stone"}, 1,
                  "outside the world");
    checkRejected({"edit", folder, "fill", "--box", "-30000000,0,-30000000,30000000,9,30000000", "--block", "stone"}, 1,
                  "one edit may touch");
    checkRejected({"edit", folder, "fill", "--box", "0,0,0,1,1,1", "--block", "oak\nplanks"}, 1, "is not a block");
    checkRejected({"count", folder, "--box", "0,0,0,30000000,1,30000000"}, 1, "one count may cover");
    checkRejected({"ground", folder, "--at", "30000001,0"}, 1, "outside the world");
    checkRejected({"undo", folder, "--steps", "2"}, 1, "it has 1");
    checkRejected({"redo", folder}, 1, "nothing to redo");
    checkRejected({"render", folder, "-o", root / "missing/a.png"}, 1, "cannot write");

    checkRejected({"count", folder}, 2, "--box is required");
    checkRejected({"count", folder, "--box", "1,2,3"}, 2, "x0,y0,z0,x1,y1,z1");
    checkRejected({"render", folder, "-o", root / "a.png", "--camera", "nan,0,0"}, 2, "--camera takes x,y,z");
    checkRejected({"render", folder, "-o", root / "a.png", "--api", "metal"}, 2, "opengl or vulkan");
    checkRejected({"cout", folder}, 2, "not expected");
}

BOOST_AUTO_TEST_CASE(a_missing_display_or_driver_is_named, *onlyOnLinux("Windows always has a display"))
{
    const Words render{"render", folder, "-o", root / "a.png"};
    for (const Words& arguments : {render, {folder.string()}}) {
        checkRejected(arguments, 1, "xvfb-run", {"DISPLAY", "WAYLAND_DISPLAY", "XDG_SESSION_TYPE", "QT_QPA_PLATFORM"});
        Words vulkan = arguments;
        vulkan.emplace_back("--api=vulkan");
        checkRejected(vulkan, 1, "Vulkan did not start", {"VK_DRIVER_FILES=/nowhere.json"});
        Words openGl = arguments;
        openGl.emplace_back("--api=opengl");
        checkRejected(openGl, 1, "OpenGL 3.3 did not start", {"QT_QPA_PLATFORM=xcb", "QT_XCB_GL_INTEGRATION=none"});
        checkRejected(arguments, 1, "neither OpenGL 3.3 nor Vulkan started",
                      {"QT_QPA_PLATFORM=xcb", "QT_XCB_GL_INTEGRATION=none", "VK_DRIVER_FILES=/nowhere.json"});
    }
}

BOOST_AUTO_TEST_CASE(vulkan_takes_over_where_opengl_does_not_start,
                     *onlyOnLinux("Wine passes no variable on to the driver"))
{
    const Words noOpenGl{"QT_QPA_PLATFORM=xcb", "QT_XCB_GL_INTEGRATION=none"};
    Words render{"render", folder, "-o", root / "a.png", "--size", "64x64", "--distance", "100"};
    BOOST_TEST(run(render, noOpenGl).status == 0);
    BOOST_TEST(exists(root / "a.png"));
    render.emplace_back("--api=opengl");
    checkRejected(render, 1, "OpenGL 3.3 did not start", noOpenGl);
}

BOOST_AUTO_TEST_CASE(files_that_are_not_plugins_are_listed_with_the_reason)
{
    const fs::path plugins = root / "plugins";
    fs::copy(FIXTURE_FOLDER "/bad", plugins);
    const std::string real = contentsOf(FIXTURE_FOLDER "/good/wayward" LIBRARY_EXTENSION);
    std::ofstream(plugins / "text" LIBRARY_EXTENSION) << "hello";
    std::ofstream(plugins / "half" LIBRARY_EXTENSION) << real.substr(0, real.size() / 2);
    fs::copy_file(isWindows ? installFolder() / "bin/terrane.dll" : fs::path(TOOLCHAIN_FOLDER "/lib/libxxhash.so"),
                  plugins / "other" LIBRARY_EXTENSION);

    const auto listed = runJson({"plugin", "list", "--plugin-dir", plugins});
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

BOOST_AUTO_TEST_CASE(a_write_that_the_disk_refuses_changes_nothing,
                     *onlyOnLinux("Windows has no limit for the size of files"))
{
    const Outcome outcome =
        runProgram("bash", {"-c", R"(trap '' XFSZ; ulimit -f 200; exec "$@")", "-", terranePath(), "edit", folder,
                            "fill", "--box", "0,-64,0,4000,319,4000", "--block", "sand"});
    checkRefusal(outcome, 1, "world.sqlite");
    BOOST_TEST(runJson(countArgs).at_pointer("/blocks/minecraft:bricks") == 64);
    BOOST_TEST(runJson({"check", folder}).at("ok") == true);
}

BOOST_AUTO_TEST_CASE(an_export_that_the_disk_refuses_leaves_the_old_file,
                     *onlyOnLinux("Windows has no limit for the size of files"))
{
    runJson({"edit", folder, "fill", "--box", "0,0,0,255,127,255", "--block",
             "stone,dirt,sand,gravel"}); // This needs 2 MiB or more.
    for (const char* name : {"a.schem", "a.mts", "a.vox", "a.glb", "save"}) {
        const fs::path target = root / "out" / name;
        fs::remove_all(root / "out");
        fs::create_directory(root / "out");
        Words exporting{"export", folder, target, "--force"};
        if (!target.has_extension())
            exporting.emplace_back("--format=minecraft");
        Words small = exporting;
        small.emplace_back("--box=0,0,0,15,200,15");
        runJson(small);
        const fs::path output = target.has_extension() ? target : target / "region/r.0.0.mca";
        const std::string before = contentsOf(output);

        // The limit leaves room for the copy of the generator's library.
        Words limited{"-c", R"(trap '' XFSZ; ulimit -f 800; exec "$@")", "-", terranePath()};
        limited.append_range(exporting);
        limited.emplace_back("--box=0,0,0,255,127,255");
        checkRefusal(runProgram("bash", limited), 1, "writing failed: File too large");
        BOOST_TEST((contentsOf(output) == before), name);
        BOOST_TEST(std::distance(fs::directory_iterator(root / "out"), {}) == 1, name);
    }
}

BOOST_AUTO_TEST_CASE(a_copy_that_the_disk_refuses_leaves_no_world,
                     *onlyOnLinux("Windows has no limit for the size of files"))
{
    runJson({"edit", folder, "fill", "--box", "0,-64,0,999,319,999", "--block", "sand"});
    const auto world = valueOrThrow(WorldReader::open(folder, WorldReader::View::Snapshot));
    Result<> copied;
    withFileSizeLimit(100'000, [&] { copied = copyWorld(*world, root / "copy"); });
    BOOST_TEST(failsWith(copied, "world.sqlite"));
    BOOST_TEST(!fs::exists(root / "copy/world.sqlite"));
    BOOST_TEST(copyWorld(*world, root / "copy").has_value());
    BOOST_TEST(runJson({"check", root / "copy"}).at("ok") == true);
}

BOOST_AUTO_TEST_CASE(killing_a_writer_never_leaves_half_an_edit)
{
    // Kills are spread over the time that an edit takes here, so some land before its commit and some after.
    // That time changes with the machine's load, so each outcome moves the estimate toward the other.
    const auto fillWith = [&](int shade) {
        return Words{
            "edit", folder, "fill", "--box", "-700,100,-700,700,200,700", "--block", std::format("#{:06x}", shade)};
    };
    const auto started = std::chrono::steady_clock::now();
    runJson(fillWith(0));
    std::chrono::duration<double> duration = std::chrono::steady_clock::now() - started;

    int shown = 0;
    std::int64_t steps = 2;
    SeededRandom rng(4);
    for (int shade = 1; shade <= 200; ++shade) {
        QProcess writer;
        startProgram(writer, terranePath(), fillWith(shade));
        std::this_thread::sleep_for(duration * rng.between(0, 1500) / 1000);
        writer.kill();
        const bool finished = finish(writer).status == 0;

        const std::int64_t now = runJson({"info", folder}).at("undo_steps").as_int64();
        BOOST_TEST((now == steps + 1 || (now == steps && !finished)));
        duration *= now > steps ? 0.9 : 1.1;
        shown = now > std::exchange(steps, now) ? shade : shown;
        const BlockCount row = count({{-700, 100, 650}, {700, 200, 650}});
        BOOST_TEST(row.blocks.at(std::format("color:#{:06x}", shown)) == 1401 * 101);
    }
    BOOST_TEST((steps > 2 && steps < 202));
    BOOST_TEST(runJson({"check", folder}).at("ok") == true);
}

BOOST_AUTO_TEST_CASE(killing_a_script_leaves_all_of_its_layers_assets_and_blocks_or_none)
{
    const std::string script = SOURCE_FOLDER "/tests/fixtures/scripts/finish.lua";
    const auto finishWith = [&](int turn) {
        return Words{"script", folder, script, std::format("turn={}", turn), "--box", "0,0,0,60,0,60"};
    };
    const auto partsOfLand = [&] {
        const auto isFinish = [](const boost::json::value& layer) {
            return layer.at("kind") == "cover" || layer.at("kind") == "scatter";
        };
        return std::ssize(runJson({"feature", folder, "list"}).at("features").as_array()) +
               std::ranges::count_if(runJson({"layer", folder, "list"}).at("layers").as_array(), isFinish);
    };
    const auto started = std::chrono::steady_clock::now();
    runJson(finishWith(1));
    std::chrono::duration<double> duration = std::chrono::steady_clock::now() - started;

    const std::int64_t firstSteps = runJson({"info", folder}).at("undo_steps").as_int64();
    int shown = 1;
    int landed = 0;
    SeededRandom rng(5);
    for (int turn = 2; turn <= 55; ++turn) {
        QProcess writer;
        startProgram(writer, terranePath(), finishWith(turn));
        std::this_thread::sleep_for(duration * rng.between(0, 2000) / 1000);
        writer.kill();
        const bool finished = finish(writer).status == 0;

        const std::int64_t added = runJson({"info", folder}).at("undo_steps").as_int64() - firstSteps - landed;
        BOOST_TEST((added == 1 || (added == 0 && !finished)));
        landed += static_cast<int>(added);
        duration *= added == 1 ? 0.9 : 1.1;
        shown = added == 1 ? turn : shown;
        BOOST_TEST(partsOfLand() == 1 + landed);
        BOOST_TEST(count({{0, 200, 0}, {40, 200, 0}}).blocks.at(std::format("color:#{:06x}", shown)) == 41);
    }
    BOOST_TEST((landed > 0 && landed < 54));
    BOOST_TEST(runJson({"check", folder}).at("ok") == true);
}

BOOST_AUTO_TEST_SUITE_END()
