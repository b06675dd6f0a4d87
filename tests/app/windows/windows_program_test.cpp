// Tests what a user expects of any Windows program.

#include "formats/bytes.hpp"
#include "support/checks.hpp"
#include "support/files.hpp"
#include "support/game_data.hpp"
#include "support/process.hpp"
#include "system/program.hpp"

#include <boost/json.hpp>

using namespace terrane;
using namespace terrane::testing;

BOOST_FIXTURE_TEST_SUITE(windows_program_suite, Scratch)

BOOST_AUTO_TEST_CASE(only_the_commands_get_a_console_and_both_programs_have_an_icon_and_a_version)
{
    for (const auto& [name, subsystem] : {std::pair("terrane-editor.exe", 2), {"terrane.exe", 3}}) {
        const std::string file = contentsOf(executableFolder() / name);
        const auto header = load<std::uint32_t, std::endian::little>(&file.at(0x3c));
        BOOST_TEST(std::cmp_equal(load<std::uint16_t, std::endian::little>(&file.at(header + 92)), subsystem), name);
        const std::string icon = contentsOf(installFolder() / "editor/icons/terrane.ico");
        BOOST_TEST(file.contains(icon.substr(icon.size() - 100)), name);
        constexpr std::u16string_view version = u"ProductVersion";
        BOOST_TEST(file.contains({reinterpret_cast<const char*>(version.data()), 2 * version.size()}), name);
    }
}

BOOST_AUTO_TEST_CASE(a_long_path_in_other_scripts_serves_from_a_new_world_to_an_export)
{
    const std::filesystem::path deep = fullPath(root / std::string(150, 'a') / "世界 Wörld" / std::string(150, 'b'));
    runJson({"plugin", "new", deep / "plugins/dunes"});
    const Words plugins{"TERRANE_PLUGIN_PATH=" + root.string() + ";\"" + (deep / "plugins").string() + '"'};
    for (const Words& words : std::vector<Words>{
             {"new", deep / "world", "--generator", "dunes"},
             {"edit", deep / "world", "fill", "--box", "0,200,0,3,200,3", "--block", "glass"},
             {"bake", deep / "world", "--radius", "600"},
             {"export", deep / "world", deep / "save", "--format", "minecraft", "--box", "0,0,0,31,255,31"},
             {"export", deep / "world", deep / "save", "--format", "minecraft", "--box", "0,0,0,15,255,15", "--force"},
             {"new", deep / "opened", "--generator", "minecraft", "--set", "path=" + (deep / "save").string()}}) {
        const Outcome outcome = run(words, plugins);
        BOOST_TEST_REQUIRE(outcome.status == 0, words.front() << ": " << outcome.errors);
    }
    BOOST_TEST(runJson({"count", deep / "opened", "--box", "0,200,0,3,200,3"}).at_pointer("/blocks/minecraft:glass") ==
               16);
    BOOST_TEST(valueOrThrow(listFolder(deep)).size() == 4U);
}

BOOST_AUTO_TEST_CASE(a_forbidden_name_is_refused_with_one_that_would_do)
{
    runJson({"new", folder, "--generator", "flat"});
    const auto before = filesIn(root);
    checkRefusal(run({"new", root / "what?"}), 1, R"("what_" would do)");
    checkRefusal(run({"new", root / "aux/world"}), 1, R"(called "aux")");
    checkRefusal(run({"new", R"(Q:\world)"}), 1, "there is no drive Q:");
    checkRefusal(run({"new", R"(C:\a:b)"}), 1, R"(called "a:b")");
    checkRefusal(run({"new", root / "dot."}), 1, R"(called "dot.")");
    checkRefusal(run({"export", folder, root / "ab:c.schem", "--box", "0,0,0,1,1,1"}), 1, R"(called "ab:c.schem")");
    checkRefusal(run({"map", folder, "-o", root / "con.png", "--radius", "9"}), 1, R"(called "con.png")");
    checkRefusal(run({"plugin", "new", root / "nul.x"}), 1, R"(called "nul.x")");
    BOOST_TEST((filesIn(root) == before));
}

BOOST_AUTO_TEST_CASE(an_export_over_a_held_file_names_it_and_loses_nothing)
{
    runJson({"new", folder, "--generator", "flat"});
    const Words exporting{"export", folder, root / "out/a.schem", "--box", "0,0,0,1,1,1", "--force"};
    save(root / "out/a.schem", "old");
    {
        const auto held = holdOpen(root / "out/a.schem");
        checkRefusal(run(exporting), 1, "a.schem is open in another program");
    }
    BOOST_TEST((filesIn(root / "out") == std::map<std::string, std::string>{{"a.schem", "old"}}));
    runJson(exporting);
}

BOOST_AUTO_TEST_CASE(the_games_of_the_usual_launchers_are_found)
{
    for (const char* launcher : {"roaming/.minecraft/versions", "roaming/PrismLauncher/libraries/com/mojang/minecraft",
                                 "home/curseforge/minecraft/Install/versions"}) {
        const std::filesystem::path jar = saveJar(fullPath(root / launcher / "1.21.4/1.21.4.jar"), 10);
        const Outcome outcome =
            run({"new", folder, "--generator", "pack_reader", "--plugin-dir", packReaderFolder, "--json"},
                {"USERPROFILE=" + (root / "home").string(), "APPDATA=" + (root / "roaming").string()});
        BOOST_TEST_REQUIRE(outcome.status == 0, outcome.errors);
        BOOST_TEST(boost::json::parse(outcome.output).at_pointer("/generator/settings/game").as_string() ==
                   jar.string());
        removeAll(jar);
        removeAll(folder);
    }
}

BOOST_AUTO_TEST_CASE(a_build_without_a_compiler_says_which_to_install)
{
    runJson({"plugin", "new", root / "dunes", "--lang", "cpp"});
    checkRefusal(run({"plugin", "build", root / "dunes"}, {"PATH=" + root.string()}), 1,
                 "there is no C++ compiler in PATH; install MinGW-w64");
}

BOOST_AUTO_TEST_SUITE_END()
