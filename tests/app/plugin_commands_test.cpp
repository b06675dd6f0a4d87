#include "base/text.hpp"
#include "support/checks.hpp"
#include "support/files.hpp"
#include "support/process.hpp"
#include "support/schematics.hpp"

#include <QProcess>
#include <boost/json/parse.hpp>

using namespace terrane;
using namespace terrane::testing;
namespace fs = std::filesystem;

namespace {

struct PluginProjectFixture : Scratch {
    fs::path project = root / "мои 'plugins', 100%" / "dunes";

    Words withDir(Words arguments) const
    {
        arguments.append_range(Words{"--plugin-dir", project});
        return arguments;
    }

    std::string topBlock() const
    {
        return runJson(withDir({"ground", folder, "--at", "0,0"})).at("block").as_string().c_str();
    }
};

std::string replaced(std::string text, std::string_view from, std::string_view to)
{
    return text.replace(text.find(from), from.size(), to);
}

} // namespace

BOOST_FIXTURE_TEST_SUITE(plugin_commands_suite, PluginProjectFixture)

BOOST_AUTO_TEST_CASE(a_new_project_builds_runs_and_passes_its_check_in_either_language)
{
    std::set<std::string> digests;
    for (const char* language : {"cpp", "LUA"}) {
        BOOST_TEST(runJson({"plugin", "new", project / "", "--lang", language}).at("id") == "dunes");
        runJson({"plugin", "build", project});
        BOOST_TEST(runJson(withDir({"plugin", "check", "dunes"})).at("near_tiles_per_second").as_double() > 0);
        runJson(withDir({"new", folder, "--generator", "dunes", "--seed", "3", "--set", "height=300"}));
        digests.insert(
            runJson(withDir({"count", folder, "--box=-99,-64,-99,99,319,99"})).at("digest").as_string().c_str());
        checkRefusal(run({"plugin", "new", project}), 1, "is not empty");
        fs::remove_all(project);
        fs::remove_all(folder);
    }
    BOOST_TEST(digests.size() == 1U);
    checkRefusal(run({"plugin", "new", root / "My Dunes"}), 1, "becomes the generator's id");
    checkRefusal(run({"plugin", "new", root / "terrain"}), 1, "has a plugin called terrain");
    checkRefusal(run({"plugin", "new", root / "sqlite", "--kind", "cache"}), 1, "has a plugin called sqlite");
    checkRefusal(run({"plugin", "new", project, "--lang", "rust"}), 2, "cpp or lua");
    checkRefusal(run({"plugin", "build", project}), 1, "No such file");
    checkRefusal(run({"plugin", "build", root}), 1, "no .lua, .cpp or .c file");
    save(project / "dunes.lua", "return {");
    checkRefusal(run({"plugin", "build", project}), 1, "dunes.lua:1:");
}

BOOST_AUTO_TEST_CASE(a_generator_with_a_syntax_error_reports_the_line)
{
    runJson({"plugin", "new", project});
    runJson(withDir({"new", folder, "--generator", "dunes"}));
    save(project / "dunes.lua", "local generator = {}\nretrun generator\n");
    checkRefusal(run(withDir({"ground", folder, "--at", "0,0"})), 1, "dunes.lua:2:");
    checkRefusal(run(withDir({"new", root / "other", "--generator", "dunes"})), 1, "dunes.lua:2:");
}

BOOST_AUTO_TEST_CASE(a_command_adds_its_option_to_the_message_for_a_missing_generator)
{
    runJson({"plugin", "new", project});
    runJson(withDir({"new", folder, "--generator", "dunes"}));
    checkRefusal(run({"ground", folder, "--at", "0,0"}), 1,
                 "is not installed; install it, or choose another generator; name a plugin's folder with --plugin-dir");
}

BOOST_AUTO_TEST_CASE(watching_rebuilds_on_save_and_a_mistake_leaves_the_last_library)
{
    runJson({"plugin", "new", project, "--lang", "cpp"});
    const std::string source = contentsOf(project / "dunes.cpp");
    checkRefusal(run({"plugin", "build", project}, {"CXX=/no/such/compiler"}), 1, "name one in CXX");
    QProcess watcher;
    watcher.setProcessChannelMode(QProcess::MergedChannels);
    startProgram(watcher, terranePath(), {"plugin", "build", project, "--watch"});
    const auto prints = [&](std::string_view part) {
        std::string output;
        return eventually([&] {
            watcher.waitForReadyRead(20);
            return (output += watcher.readAll().toStdString()).contains(part);
        });
    };
    BOOST_TEST_REQUIRE(prints("Built"));
    const std::string first = contentsOf(project / "dunes" LIBRARY_EXTENSION);
    runJson(withDir({"new", folder, "--generator", "dunes", "--set", "height=0"}));

    save(project / "dunes.cpp", replaced(source, "tile.set(", "tile.sit("));
    BOOST_TEST(prints("dunes.cpp:"));
    BOOST_TEST(topBlock() == "minecraft:grass_block");
    save(project / "terrane_flags.txt", "\xef\xbb\xbf# a comment\r\n\"-DTOP=\"\"\"podzol\"\"\"\"\r\n");
    save(project / "dunes.cpp", replaced(source, "\"grass_block\"", "TOP"));
    BOOST_TEST(prints("Built"));
    BOOST_TEST(topBlock() == "minecraft:podzol");
    const std::u16string wide = u"\ufeff# Größe\r\n\"-DTOP=\"\"\"mycelium\"\"\"\"\r\n";
    save(project / "terrane_flags.txt", {reinterpret_cast<const char*>(wide.data()), 2 * wide.size()});
    BOOST_TEST(prints("Built"));
    BOOST_TEST(topBlock() == "minecraft:mycelium");
    save(project / "terrane_flags.txt", "");
    save(project / "dunes.cpp", source);
    BOOST_TEST(eventually(
        [&] { return contentsOf(project / "dunes" LIBRARY_EXTENSION) == first; })); // The cache key is restored.
    watcher.kill();
    watcher.waitForFinished();
}

BOOST_AUTO_TEST_CASE(a_project_follows_its_headers_and_ships_with_a_library_and_its_data)
{
    saveShrine(project / "data/shrine.nbt");
    save(root / "level.cpp", "int level() { return 70; }");
    BOOST_TEST_REQUIRE(
        runProgram(testCompiler, {"-shared", "-fPIC", root / "level.cpp", "-o", project / "liblevel" LIBRARY_EXTENSION})
            .status == 0);
    save(project / "terrane_flags.txt", "-llevel");
    save(project / "parts/deep/top.hpp", "#define TOP \"podzol\"");
    save(project / "dunes.cpp", R"(#include "parts/deep/top.hpp"
        #include <terrane/generator.hpp>
        using namespace terrane::sdk;
        int level();
        struct Dunes {
            static constexpr Description description{"dunes", "Dunes", 1, ""};
            explicit Dunes(const Setup& setup) : top(setup.block(TOP)), shrine(setup.object(setup.files("data").at(0))) { setup.watchTree("parts"); }
            void fill(Tile& tile) const { tile.fillLayers(0, level(), top); tile.place(shrine, 9, level() + 1, 0); }
            Block top;
            Object shrine;
        };
        TERRANE_EXPORT_GENERATORS(Dunes))");
    QProcess watcher;
    startProgram(watcher, terranePath(), {"plugin", "build", project, "--watch"});
    BOOST_TEST_REQUIRE(eventually([&] { return exists(project / "dunes" LIBRARY_EXTENSION); }));
    runJson(withDir({"new", folder, "--generator", "dunes"}));
    BOOST_TEST(topBlock() == "minecraft:podzol");
    save(project / "parts/deep/top.hpp", "#define TOP \"tuff\"");
    BOOST_TEST(eventually([&] { return topBlock() == "minecraft:tuff"; }));
    watcher.kill();
    watcher.waitForFinished();

    fs::rename(project, root / "moved");
    project = root / "moved";
    BOOST_TEST(runJson(withDir({"ground", folder, "--at", "10,0"})).at("y") == 72);
    for (const boost::json::value listed = runJson(withDir({"plugin", "list"}));
         const auto& plugin : listed.at("plugins").as_array())
        BOOST_TEST(plugin.at("error").is_null());
}

BOOST_AUTO_TEST_CASE(a_backup_beside_a_script_does_not_hide_it)
{
    for (const auto& [name, top] :
         {std::pair("dunes.lua", "granite"), {"dunes - Copy.lua", "stone"}, {"backup.lua", "dirt"}})
        save(project / name, std::format(R"(return {{ id = "dunes", create = function(world)
            local top = world:block("{}")
            return function(tile) tile:layers(0, 9, top) end
        end }})",
                                         top));
    runJson(withDir({"new", folder, "--generator", "dunes"}));
    BOOST_TEST(topBlock() == "minecraft:granite");
    BOOST_TEST(mentions(run(withDir({"plugin", "list"})).output, "dunes.lua has the same id, and is used instead"));
}

BOOST_AUTO_TEST_CASE(a_crash_gives_the_lines_that_led_to_it)
{
    save(project / "dunes.cpp", R"(#include <terrane/generator.hpp>
        int* volatile nowhere = nullptr;
        [[gnu::noinline]] void scribble() { *nowhere = 1; }
        struct Dunes {
            static constexpr terrane::sdk::Description description{"dunes", "Dunes", 1, ""};
            explicit Dunes(const terrane::sdk::Setup&) {}
            void fill(terrane::sdk::Tile& tile) const { scribble(); tile.progress(); }
        };
        TERRANE_EXPORT_GENERATORS(Dunes))");
    runJson({"plugin", "build", project});
    runJson(withDir({"new", folder, "--generator", "dunes"}));
    const Outcome outcome = run(withDir({"ground", folder, "--at", "0,0"}));
    checkRefusal(outcome, 1,
                 std::format("a bad memory access; at {}:3, in scribble", (project / "dunes.cpp").string()));
    BOOST_TEST(mentions(outcome.errors, std::format("; called from {}:7", (project / "dunes.cpp").string())));
}

BOOST_AUTO_TEST_CASE(a_new_cache_backend_passes_its_check_and_a_careless_one_does_not)
{
    checkRefusal(run({"plugin", "new", project, "--kind", "cache", "--lang", "lua"}), 1, "cannot be written in Lua");
    runJson({"plugin", "new", project, "--kind", "cache"});
    const std::string source = contentsOf(project / "dunes.cpp");
    runJson({"plugin", "build", project});
    for (const char* id : {"dunes", "files", "sqlite"})
        BOOST_TEST(runJson(withDir({"plugin", "check", id})).at("loads_per_second").as_double() > 0);
    runJson({"new", folder, "--generator", "flat"});
    runJson(withDir({"set", folder, "--cache", "dunes"}));
    const auto baked = runJson(withDir({"bake", folder, "--radius", "500"}));
    BOOST_TEST(baked.at("generated") == baked.at("regions"));
    for (const auto& [right, wrong, finding] :
         {std::tuple("key.local_digest", "0", "whose local_digest differs"),
          {"regions_.clear();", "", "after TERRANE_CACHE_CLEAR"},
          {"(key)] = LodSource::copyOf(region);",
           "(key)] = LodSource::copyOf(region); ++regions_[nameOf(key)].grounds[9];", "came back different"}}) {
        save(project / "dunes.cpp", replaced(source, right, wrong));
        runJson({"plugin", "build", project});
        checkRefusal(run(withDir({"plugin", "check", "dunes"})), 1, finding);
    }
}

BOOST_AUTO_TEST_CASE(a_changed_id_is_named_and_the_shipped_project_passes_its_check)
{
    runJson({"plugin", "new", project});
    BOOST_TEST(boost::json::parse(contentsOf(project / ".luarc.json")).at("workspace.library").at(0) == "types");
    BOOST_TEST(contentsOf(project / "types/terrane.lua").starts_with("---@meta"));
    runJson(withDir({"new", folder, "--generator", "dunes"}));
    save(project / "dunes.lua", replaced(contentsOf(project / "dunes.lua"), "\"dunes\"", "\"ergs\""));
    checkRefusal(run(withDir({"ground", folder, "--at", "0,0"})), 1, "dunes.lua now has the id \"ergs\"");
    const boost::json::value checked = runJson({"plugin", "check", "highlands"});
    BOOST_TEST((checked.at("ok") == true && !checked.as_object().contains("warnings")));
}

BOOST_AUTO_TEST_CASE(a_build_never_goes_on_without_its_flags)
{
    runJson({"plugin", "new", project, "--lang", "cpp"});
    const fs::path flags = project / "terrane_flags.txt";
    save(flags, "# These lines end in a bare CR.\r--no-such-flag\r");
    const Outcome refused = run({"plugin", "build", project});
    BOOST_TEST(refused.status == 1);
    BOOST_TEST(mentions(refused.errors, "no-such-flag"));
    if (isWindows) // Wine hides a link that leads nowhere.
        return;
    fs::remove(flags);
    makeLink("moved.txt", flags);
    checkRefusal(run({"plugin", "build", project}), 1, "terrane_flags.txt");
}

BOOST_AUTO_TEST_CASE(check_finds_each_kind_of_fault)
{
    project = FIXTURE_FOLDER "/good";
    BOOST_TEST(runJson(withDir({"plugin", "check", "wayward"})).at("ok") == true);
    for (const auto& [fault, finding] : {std::pair("random", "differs between runs"),
                                         {"racy", "differs when several threads"},
                                         {"cut", "oak_leaves is cut at tile borders"},
                                         {"local", "stone is cut at tile borders"},
                                         {"step", "the far view disagrees"},
                                         {"segv", badAccess}}) {
        const Outcome outcome =
            run(withDir({"plugin", "check", "wayward", "--set", std::string("fault=") + fault, "--json"}));
        checkRefusal(outcome, 1, finding);
        BOOST_TEST(boost::json::parse(outcome.output).at("ok") == false);
    }
    checkRefusal(run({"plugin", "check", "nothing"}), 1, "there is no generator \"nothing\"");
}

BOOST_AUTO_TEST_CASE(another_version_is_used_only_when_chosen_and_the_choice_can_be_undone)
{
    save(project / "one" LIBRARY_EXTENSION, evolvingBuild("First"));
    runJson(withDir({"new", folder, "--generator", "evolving", "--set", "level=70"}));
    save(project / "one" LIBRARY_EXTENSION, evolvingBuild("Bumped"));
    checkRefusal(run(withDir({"ground", folder, "--at", "0,0"})), 1, "version 2 is installed");
    checkRefusal(run(withDir({"set", folder, "--generator", "evolving@1"})), 1, "evolving@2");
    BOOST_TEST(runJson(withDir({"set", folder, "--generator", "evolving"})).at_pointer("/generator/settings/level") ==
               70);
    BOOST_TEST(topBlock() == "minecraft:bricks");
    runJson({"undo", folder});
    save(project / "two" LIBRARY_EXTENSION, evolvingBuild("First"));
    BOOST_TEST(topBlock() == "minecraft:grass_block");
}

BOOST_AUTO_TEST_CASE(a_changed_file_in_a_setting_is_not_served_from_the_cache)
{
    project = FIXTURE_FOLDER "/good";
    save(root / "input.txt", "one");
    runJson(withDir({"new", folder, "--generator", "wayward", "--set", "file=" + (root / "input.txt").string()}));
    const auto generates = [&] { return runJson(withDir({"bake", folder, "--radius", "300"})).at("generated") != 0; };
    BOOST_TEST((generates() && !generates()));
    save(root / "input.txt", "three");
    BOOST_TEST(generates());
}

/// A block of code is an example if its first line is a comment with a file's name.
BOOST_AUTO_TEST_CASE(the_examples_in_the_manual_work)
{
    const std::string manual = contentsOf(SOURCE_FOLDER "/docs/plugins.md");
    int examples = 0;
    for (const auto part :
         manual | std::views::split(std::string_view("```")) | std::views::drop(1) | std::views::stride(2)) {
        const std::string_view fenced(part);
        const std::string_view code = fenced.substr(fenced.find('\n') + 1);
        const std::vector<std::string_view> words = split(code.substr(0, code.find('\n')), ' ');
        if (words.size() < 2 || (words[0] != "--" && words[0] != "//") || !words[1].contains('.'))
            continue;
        ++examples;
        const fs::path name = words[1];
        const std::string id = name.stem().string();
        BOOST_TEST_INFO_SCOPE(name);
        project = root / id;
        save(project / name, code);
        const Outcome built = run({"plugin", "build", project});
        BOOST_TEST((built.status == 0 && built.errors.empty()), built.errors);
        const boost::json::value checked = runJson(withDir({"plugin", "check", id}));
        BOOST_TEST(!checked.as_object().contains("warnings"));
    }
    BOOST_TEST(examples == 6);
}

BOOST_AUTO_TEST_SUITE_END()
