#include "support/checks.hpp"
#include "support/pictures.hpp"
#include "support/process.hpp"
#include "system/files.hpp"

#include <QProcess>
#include <QSettings>
#include <boost/json.hpp>

#include <fstream>
#include <set>

using namespace terrane;
using namespace terrane::testing;

BOOST_FIXTURE_TEST_SUITE(commands_suite, Scratch)

BOOST_AUTO_TEST_CASE(a_script_makes_edits_and_inspects_a_world)
{
    runJson({"new", folder, "--generator", "flat", "--seed", "-5", "--set", "ground=10", "--set", "surface=sand",
             "--height", "-20,100"});
    BOOST_TEST(runJson({"ground", folder, "--at", "-7,3"}) ==
               boost::json::parse(R"({"y":10,"block":"minecraft:sand","biome":"minecraft:plains","water":null})"));
    BOOST_TEST(
        runJson({"edit", folder, "fill", "--box", "-5,12,4,-1,11,0", "--block", "Oak_Log[axis=x]"}).at("changed") ==
        50);

    const auto counted = [&] { return runJson({"count", folder, "--box=-9,10,-9,10,20,10", "--threads", "3"}); };
    BOOST_TEST(counted().at("blocks") ==
               boost::json::parse(R"({"minecraft:sand":400,"minecraft:oak_log[axis=x]":50})"));
    BOOST_TEST(runJson({"ground", folder, "--at", "-3,2"}).at("y") == 10);

    runJson({"set", folder, "--generator", "void"});
    BOOST_TEST(counted().at("non_air") == 50);
    BOOST_TEST(runJson({"ground", folder, "--at", "0,0"}).at("y").is_null());
    runJson({"undo", folder, "--steps", "2"});
    BOOST_TEST(counted().at("non_air") == 400);
    runJson({"redo", folder});

    const auto info = runJson({"info", folder});
    BOOST_TEST(info.at_pointer("/generator/id") == "flat");
    BOOST_TEST(info.at_pointer("/generator/settings/ground") == 10);
    BOOST_TEST(info.at("seed") == -5);
    BOOST_TEST(info.at("height") == boost::json::parse("[-20,100]"));
    BOOST_TEST(info.at("spawn") == boost::json::parse("[0,11,0]"));
    BOOST_TEST(info.at("undo_steps") == 1);
    BOOST_TEST(runJson({"check", folder}) == boost::json::parse(R"({"ok":true,"problems":[]})"));

    runJson({"layer", folder, "add", "Roof"});
    runJson({"edit", folder, "fill", "--box", "0,20,0,0,20,0", "--block", "glass", "--layer", "Roof"});
    BOOST_TEST(counted().at("non_air") == 451);
    BOOST_TEST(runJson({"layer", folder, "hide", "Roof"}).at_pointer("/layers/1/visible") == false);
    BOOST_TEST(counted().at("non_air") == 450);
}

BOOST_AUTO_TEST_CASE(a_script_replaces_makes_spheres_and_arranges_layers)
{
    runJson({"new", folder, "--generator", "flat"});
    const auto counted = [&] { return runJson({"count", folder, "--box=-9,60,-9,9,90,9"}).at("blocks"); };
    runJson({"layer", folder, "add", "Ball"});
    BOOST_TEST(runJson({"edit", folder, "sphere", "--at", "0,80,0", "--radius", "2", "--block", "oak_log[axis=x]"})
                   .at("changed") == 33);
    BOOST_TEST(runJson({"edit", folder, "replace", "--box", "0,60,0,1,80,0", "--from", "Grass_Block, oak_log",
                        "--block", "sand", "--layer", "Edits"})
                   .at("changed") == 7);
    BOOST_TEST(counted().at("minecraft:sand") == 2);
    runJson({"layer", folder, "move", "Ball", "--to", "1"});
    BOOST_TEST(counted().at("minecraft:sand") == 7);
    runJson({"layer", folder, "rename", "Edits", "Top"});
    BOOST_TEST(runJson({"layer", folder, "merge", "Top"}).at("layers").as_array().size() == 1U);
    BOOST_TEST(counted().at("minecraft:oak_log[axis=x]") == 28);
    checkRefusal(run({"layer", folder, "delete", "Ball"}), 1, "only layer");
    checkRefusal(run({"edit", folder, "sphere", "--at", "0,0,0", "--radius", "99999", "--block", "stone"}), 1,
                 "1048576");
}

BOOST_AUTO_TEST_CASE(render_writes_the_picture_and_a_trace_of_every_stage)
{
    runJson({"new", folder, "--generator", "flat"});
    for (const char* api : {"opengl", "vulkan"}) {
        const auto report = runJson({"render", folder, "-o", root / "a b.png", "--camera", "0,70,0", "--look", "-90,0",
                                     "--size", "200X100", "--distance", "128", "--background", "#ff00ff", "--api", api,
                                     "--trace", root / "trace.json"});
        BOOST_TEST(report.at("quads_drawn").as_int64() > 10);
        const QImage image((root / "a b.png").string().c_str());
        BOOST_TEST(countPixels(image.copy(0, 0, 200, 50), 0xff00ff) == 200 * 50);
        BOOST_TEST(countPixels(image.copy(0, 60, 200, 40), 0xff00ff) == 0);
    }
    std::ifstream file(root / "trace.json");
    const boost::json::value trace = boost::json::parse(file);
    std::set<std::string> zones;
    for (const auto& event : trace.at("traceEvents").as_array())
        zones.emplace(event.at("name").as_string());
    for (const char* zone : {"generate", "light", "mesh", "upload", "draw"})
        BOOST_TEST(zones.contains(zone), zone);
}

BOOST_AUTO_TEST_CASE(fly_reports_frames_and_the_pool)
{
    runJson({"new", folder, "--seed", "3"});
    const auto report =
        runJson({"fly", folder, "--seconds", "1", "--speed", "100", "--distance", "96", "--size", "160x90"});
    const auto number = [&](const char* pointer) { return report.at_pointer(pointer).to_number<double>(); };
    BOOST_TEST(number("/frames") >= 1);
    BOOST_TEST(!report.at("device").as_string().empty());
    BOOST_TEST(number("/load_seconds") > 0);
    BOOST_TEST(number("/ui_ms/p50") <= number("/ui_ms/max"));
    BOOST_TEST(number("/ui_ms/p50") < number("/frame_ms/p50"));
    BOOST_TEST(number("/pool/used_bytes") > 100'000);
    BOOST_TEST(number("/pool/reserved_bytes") <= 1.35 * number("/pool/used_bytes") + (2 << 20));
    BOOST_TEST(number("/buffer_per_chunk/buffers_created") > number("/pool/buffers_created"));
    BOOST_TEST(number("/peak_rss_mib") > number("/empty_rss_mib"));
}

BOOST_AUTO_TEST_CASE(plugins_are_found_by_option_and_by_environment)
{
    const std::string good = FIXTURE_FOLDER "/good";
    runJson({"new", folder, "--generator", "stairs", "--plugin-dir", root, "--plugin-dir", good});
    BOOST_TEST(mentions(run({"ground", folder, "--at", "9,0"},
                            {std::format("TERRANE_PLUGIN_PATH=/nowhere{}{}", isWindows ? ';' : ':', good)})
                            .output,
                        "stairs:tread[worn=yes] at y = 9"));

    checkRefusal(run({"count", folder, "--box", "0,0,0,1,1,1"}), 1, "needs version 3 of the generator \"stairs\"");
    BOOST_TEST(runJson({"info", folder}).at("spawn").is_null());
    runJson({"set", folder, "--generator", "flat"});
    runJson({"undo", folder});
    BOOST_TEST(runJson({"info", folder}).at_pointer("/generator/version") == 3);
}

BOOST_AUTO_TEST_CASE(json_is_utf8_whatever_a_name_holds, *onlyOnLinux("arguments are Unicode on Windows"))
{
    runJson({"new", folder, "--generator", "flat"});
    const Outcome outcome = runProgram(
        "sh", {"-c", R"sh(exec "$0" layer "$1" add "$(printf 'caf\351"\360')" --json)sh", terranePath(), folder});
    BOOST_TEST(boost::json::parse(outcome.output).at_pointer("/layers/1/name") == "caf\uFFFD\"\uFFFD");
}

BOOST_AUTO_TEST_CASE(the_editor_starts_again_after_its_cache_backend_has_crashed_it)
{
    const std::string good = "--plugin-dir=" FIXTURE_FOLDER "/good";
    runJson({"new", folder, "--generator", "flat"});
    runJson({"set", folder, "--cache", "crashing", good});
    BOOST_TEST(run({folder, good}).status == (isWindows ? 3 : -1));
    QProcess editor;
    startProgram(editor, terranePath(), {folder, good});
    const auto holdsRecords = [&] {
        return std::ranges::any_of(valueOrThrow(listFolder(folder / "lod_cache")),
                                   [](const auto& entry) { return is_directory(entry); });
    };
    while (!holdsRecords())
        BOOST_TEST_REQUIRE(!editor.waitForFinished(20));
    editor.kill();
    finish(editor);
    BOOST_TEST(runJson({"info", folder}).at_pointer("/cache/backend") == "files");
}

BOOST_AUTO_TEST_CASE(the_editor_starts_without_making_a_world_and_remembers_one_that_it_is_given)
{
    const Words home(std::from_range, userFolderVariables(root));
    const std::filesystem::path settings = root / "config/terrane" / (isWindows ? "terrane.ini" : "terrane.conf");
    const auto runUntil = [&](const Words& arguments, const std::function<bool()>& isDone) {
        QProcess editor;
        startProgram(editor, terranePath(), arguments, home);
        while (!isDone())
            BOOST_TEST_REQUIRE(!editor.waitForFinished(20), editor.readAllStandardError().toStdString());
        BOOST_TEST(!editor.waitForFinished(1000));
        editor.kill();
        finish(editor);
    };
    runUntil({}, [&] { return exists(settings); });
    BOOST_TEST(!exists(root / "data/terrane/worlds"));

    runJson({"new", folder, "--generator", "flat"});
    runUntil({folder},
             [&] { return QSettings(settings.string().c_str(), QSettings::IniFormat).contains("recentWorlds"); });
    runJson({"check", folder});
}

BOOST_AUTO_TEST_CASE(a_script_shapes_the_land_and_anchors_a_layer)
{
    runJson({"new", folder, "--generator", "flat"});
    const auto ground = [&](const char* at) { return runJson({"ground", folder, "--at", at}); };
    runJson({"edit", folder, "fill", "--box", "-11,64,-1,-9,66,1", "--block", "bricks"});
    runJson({"edit", folder, "fill", "--box", "499,70,-1,501,70,1", "--block", "gold_block"});
    BOOST_TEST(runJson({"layer", folder, "anchor"}).at_pointer("/layers/0/pieces") ==
               boost::json::parse(R"([{"anchor":[-10,0],"pad":false},{"anchor":[500,0],"pad":false}])"));
    runJson({"edit", folder, "raise", "--at", "-10,0", "--radius", "100.5", "--by", "-20"});
    runJson({"edit", folder, "flatten", "--at", "300,0", "--through", "700,0", "--radius", "50", "--to", "120"});
    runJson({"edit", folder, "biome", "--at", "300,0", "--radius", "50", "--biome", "Snowy Plains"});
    runJson({"edit", folder, "surface", "--at", "700,0", "--radius", "9", "--block", "gravel"});
    BOOST_TEST(ground("-10,0").at("y") == 43);
    BOOST_TEST(stateAt({-10, 46, 0}) == "minecraft:bricks");

    runJson({"set", folder, "--generator", "terrain", "--seed", "3"});
    BOOST_TEST(ground("300,0") ==
               boost::json::parse(
                   R"({"y":120,"block":"minecraft:snow_block","biome":"minecraft:snowy_plains","water":null})"));
    BOOST_TEST(ground("700,0").at("block") == "minecraft:gravel");
    BOOST_TEST(stateAt({500, 127, 0}) == "minecraft:gold_block");
    BOOST_TEST(
        runJson({"layer", folder, "strength", "Landscape", "--to", "40"}).at_pointer("/layers/0") ==
        boost::json::parse(R"({"name":"Landscape","visible":true,"kind":"landscape","strength":40,"where":""})"));

    const auto steps = runJson({"info", folder}).at("undo_steps");
    for (const std::string number : {"nan", "inf", "1e9", "-1e9", "many"}) {
        checkRefusal(run({"edit", folder, "raise", "--at", "0,0", "--radius", number, "--by", "1"}), 2,
                     "--radius takes a number from 4 to 4096");
        checkRefusal(run({"edit", folder, "raise", "--at", "0,0", "--radius", "9", "--by", number}), 2, "--by takes");
        checkRefusal(run({"edit", folder, "flatten", "--at", "0,0", "--radius", "9", "--to", number}), 2, "--to takes");
    }
    checkRefusal(run({"edit", folder, "flatten", "--at", "0,0", "--radius", "9", "--to", "400"}), 1,
                 "outside the world");
    checkRefusal(run({"edit", folder, "raise", "--at", "0,40000000", "--radius", "9", "--by", "1"}), 1, "x and z");
    checkRefusal(run({"edit", folder, "biome", "--at", "0,0", "--radius", "9", "--biome", "moon"}), 1, "no biome");
    checkRefusal(run({"layer", folder, "anchor", "Landscape"}), 1, "holds landscape strokes");
    BOOST_TEST(runJson({"info", folder}).at("undo_steps") == steps);
    BOOST_TEST(runJson({"check", folder}).at("ok") == true);
}

BOOST_AUTO_TEST_SUITE_END()
