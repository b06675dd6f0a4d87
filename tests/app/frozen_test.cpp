#include "lod/builder.hpp"
#include "lodcache/archive_codec.hpp"
#include "lodcache/payload.hpp"
#include "support/checks.hpp"
#include "support/files.hpp"
#include "support/process.hpp"
#include "system/conventions.hpp"

#include <QProcess>
#include <boost/json.hpp>

using namespace terrane;
using namespace terrane::testing;

namespace {

/// Works in a copy of a folder in frozen/, whose README.md says what is there.
struct FrozenFiles : Scratch {
    explicit FrozenFiles(std::string_view set = "v1")
    {
        std::filesystem::copy(std::format(SOURCE_FOLDER "/tests/frozen/{}", set), root,
                              std::filesystem::copy_options::recursive);
    }

    /// Later releases may add keys, so only those that are expected are compared.
    static void checkExpectedKeys(const boost::json::value& answer, const boost::json::value& expected)
    {
        for (const auto& [pointer, value] : expected.as_object()) {
            BOOST_TEST_INFO_SCOPE("at " << pointer);
            std::error_code error;
            const boost::json::value* found = answer.find_pointer(pointer, error);
            BOOST_TEST_REQUIRE(found != nullptr);
            if (!value.is_null())
                BOOST_TEST(*found == value);
        }
    }

    void replay(const std::string& transcript, const std::string& plugins = {}) const
    {
        std::istringstream lines(contentsOf(root / transcript));
        int commands = 0;
        for (std::string line, expected; std::getline(lines, line);) {
            if (!line.starts_with("$ "))
                continue;
            BOOST_TEST_INFO_SCOPE(transcript << ": " << line);
            Words words;
            for (const QString& word : QProcess::splitCommand(QString::fromStdString(line.substr(2) + " --json")))
                words.emplace_back(word.toStdString());
            QProcess process;
            startProgram(process, terranePath(), words, {"TERRANE_PLUGIN_PATH=" + plugins}, root);
            const Outcome outcome = finish(process);
            std::getline(lines, expected);
            if (expected.starts_with("! ")) {
                BOOST_TEST(outcome.status == 1);
                BOOST_TEST(mentions(outcome.errors, expected.substr(2)));
            } else {
                BOOST_TEST_REQUIRE(outcome.status == 0, outcome.errors);
                checkExpectedKeys(boost::json::parse(outcome.output), boost::json::parse(expected));
            }
            ++commands;
        }
        BOOST_TEST(commands > 0);
    }
};

struct SecondSet : FrozenFiles {
    SecondSet() : FrozenFiles("v2") {}
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(frozen_suite, FrozenFiles)

BOOST_AUTO_TEST_CASE(the_world_opens_intact_with_all_its_history)
{
    replay("world.txt");
}

BOOST_AUTO_TEST_CASE(commands_keep_their_flags_and_keys_and_make_that_world_again)
{
    std::filesystem::remove_all(root / "world");
    replay("making.txt");
    replay("world.txt");
    replay("commands.txt");
}

BOOST_AUTO_TEST_CASE(shipped_generators_give_the_same_land)
{
    replay("generators.txt");
}

BOOST_AUTO_TEST_CASE(version_2_of_heightmap_gives_the_same_land)
{
    std::filesystem::copy(SOURCE_FOLDER "/tests/frozen/heightmap2", root);
    replay("heightmap2.txt");
}

BOOST_AUTO_TEST_CASE(a_library_built_against_the_frozen_headers_works)
{
    replay("abi.txt", std::format(FIXTURE_FOLDER "/frozen{}scripts", conventions().listSeparator));
}

BOOST_AUTO_TEST_CASE(sources_build_against_todays_headers_and_work)
{
    replay("abi.txt", std::format(FIXTURE_FOLDER "/rebuilt{}scripts", conventions().listSeparator));
    replay("sdk.txt", FIXTURE_FOLDER "/rebuilt");
}

BOOST_AUTO_TEST_CASE(a_game_built_against_the_frozen_runtime_header_works)
{
    Outcome outcome = runProgram(FIXTURE_FOLDER "/frozen_game", {root / "world"});
    if (isWindows) // There, the game's own printf ends its lines so.
        std::erase(outcome.output, '\r');
    BOOST_TEST(outcome.status == 0);
    BOOST_TEST(outcome.output + outcome.errors == contentsOf(SOURCE_FOLDER "/tests/frozen/runtime1/game.txt"));
}

BOOST_AUTO_TEST_CASE(the_script_works)
{
    replay("lua.txt", "scripts");
}

BOOST_AUTO_TEST_CASE(the_cache_record_decodes)
{
    const auto decoded = lodcache::decodeAs<lodcache::Payload>("terrain-aa985cedac4831c2/lod_11_1_0_0_4.dat",
                                                               contentsOf(root / "record.dat"));
    BOOST_TEST_REQUIRE(decoded.has_value());
    BOOST_TEST(digestOf(decoded->source, {}) == 1437660528743720194U);
}

BOOST_FIXTURE_TEST_CASE(worlds_of_format_2_open_intact_without_the_files_that_they_were_made_from, SecondSet)
{
    std::filesystem::remove_all(root / "inputs");
    replay("worlds.txt");
}

BOOST_FIXTURE_TEST_CASE(later_commands_keep_their_flags_and_keys_and_make_those_worlds_again, SecondSet)
{
    std::filesystem::remove_all(root / "map");
    std::filesystem::remove_all(root / "seeded");
    replay("making.txt");
    replay("worlds.txt");
    replay("commands.txt");
}

BOOST_FIXTURE_TEST_CASE(later_generators_give_the_same_land, SecondSet)
{
    std::filesystem::copy(SOURCE_FOLDER "/tests/frozen/v1/save", root / "save",
                          std::filesystem::copy_options::recursive);
    replay("generators.txt");
}

BOOST_FIXTURE_TEST_CASE(a_lua_project_and_an_editing_script_work, SecondSet)
{
    replay("lua.txt", "plugins");
}

BOOST_FIXTURE_TEST_CASE(a_library_built_against_the_grown_headers_works, SecondSet)
{
    replay("abi.txt", FIXTURE_FOLDER "/frozen");
}

BOOST_FIXTURE_TEST_CASE(later_sources_build_against_todays_headers_and_work, SecondSet)
{
    replay("abi.txt", FIXTURE_FOLDER "/rebuilt");
    replay("sdk.txt", FIXTURE_FOLDER "/rebuilt");
}

BOOST_AUTO_TEST_SUITE_END()
