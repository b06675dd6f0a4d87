#include "base/text.hpp"
#include "support/checks.hpp"
#include "support/files.hpp"
#include "support/process.hpp"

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
    checkRefusal(run({"plugin", "new", project, "--lang", "rust"}), 2, "cpp or lua");
    checkRefusal(run({"plugin", "build", project}), 1, "No such file");
    checkRefusal(run({"plugin", "build", root}), 1, "no .cpp or .c file");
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
    const std::string first = contentsOf(project / "dunes.so");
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
    BOOST_TEST(eventually([&] { return contentsOf(project / "dunes.so") == first; })); // The cache key is restored.
    watcher.kill();
    watcher.waitForFinished();
}

BOOST_AUTO_TEST_CASE(a_build_never_goes_on_without_its_flags)
{
    runJson({"plugin", "new", project, "--lang", "cpp"});
    const fs::path flags = project / "terrane_flags.txt";
    save(flags, "# These lines end in a bare CR.\r--no-such-flag\r");
    const Outcome refused = run({"plugin", "build", project});
    BOOST_TEST(refused.status == 1);
    BOOST_TEST(mentions(refused.errors, "no-such-flag"));
    fs::remove(flags);
    fs::create_symlink("moved.txt", flags);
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
                                         {"segv", "SIGSEGV"}}) {
        const Outcome outcome =
            run(withDir({"plugin", "check", "wayward", "--set", std::string("fault=") + fault, "--json"}));
        checkRefusal(outcome, 1, finding);
        BOOST_TEST(boost::json::parse(outcome.output).at("ok") == false);
    }
    checkRefusal(run({"plugin", "check", "nothing"}), 1, "there is no generator \"nothing\"");
}

BOOST_AUTO_TEST_CASE(another_version_is_used_only_when_chosen_and_the_choice_can_be_undone)
{
    save(project / "one.so", evolvingBuild("First"));
    runJson(withDir({"new", folder, "--generator", "evolving", "--set", "level=70"}));
    save(project / "one.so", evolvingBuild("Bumped"));
    checkRefusal(run(withDir({"ground", folder, "--at", "0,0"})), 1, "version 2 is installed");
    checkRefusal(run(withDir({"set", folder, "--generator", "evolving@1"})), 1, "evolving@2");
    BOOST_TEST(runJson(withDir({"set", folder, "--generator", "evolving"})).at_pointer("/generator/settings/level") ==
               70);
    BOOST_TEST(topBlock() == "minecraft:bricks");
    runJson({"undo", folder});
    save(project / "two.so", evolvingBuild("First"));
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
        const std::string id = name.stem();
        BOOST_TEST_INFO_SCOPE(name);
        project = root / id;
        save(project / name, code);
        const Outcome built = run({"plugin", "build", project});
        BOOST_TEST((built.status == 0 && built.errors.empty()), built.errors);
        if (!code.contains("TERRANE_CACHE_KIND")) {
            runJson(withDir({"plugin", "check", id}));
            continue;
        }
        runJson({"new", folder, "--generator", "flat"});
        runJson(withDir({"set", folder, "--cache", id}));
        const auto baked = runJson(withDir({"bake", folder, "--radius", "500"}));
        BOOST_TEST(baked.at("generated") == baked.at("regions"));
    }
    BOOST_TEST(examples == 5);
}

BOOST_AUTO_TEST_SUITE_END()
