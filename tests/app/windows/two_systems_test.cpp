// Runs the Windows build and the Linux build on the same worlds. terrane-linux is the bridge in support/windows.

#include "support/checks.hpp"
#include "support/files.hpp"
#include "support/process.hpp"

#include <QProcess>
#include <boost/json.hpp>

using namespace terrane;
using namespace terrane::testing;

namespace {

enum class System : std::uint8_t { Windows, Linux };

struct TwoSystems : Scratch {
    /// The bridge mixes the two streams, so the answer is the last line.
    static boost::json::value on(System system, Words words)
    {
        if (system == System::Windows)
            return runJson(words);
        words.emplace_back("--json");
        const Outcome outcome = runProgram("terrane-linux", words);
        BOOST_TEST_REQUIRE(outcome.status == 0, outcome.output);
        return boost::json::parse(outcome.output.substr(outcome.output.rfind("\n{") + 1));
    }
    static System otherThan(System system) { return system == System::Linux ? System::Windows : System::Linux; }

    static boost::json::value blocksOn(System system, const std::filesystem::path& world)
    {
        boost::json::value counted = on(system, {"count", world, "--box=-160,-64,-160,159,191,159"});
        counted.as_object().erase("warnings");
        return counted;
    }

    static void addEveryLayer(System system, const std::filesystem::path& world, const std::filesystem::path& picture)
    {
        for (const QString line :
             {"edit raise --at 0,0 --radius 300 --by 60", "edit flatten --at 90,90 --radius 40 --to 100",
              "edit smooth --at -90,90 --radius 50", "edit erode --at -60,-60 --radius 90",
              "edit biome --at 60,-60 --radius 50 --biome cherry_grove",
              "edit surface --at 20,100 --radius 20 --block gravel", "edit trees --at -20,20 --radius 60 --by 80",
              "edit lake --at 100,10 --radius 30",
              "edit river --at -100,-60 --through 60,60 --through 150,100 --width 6 --curve 100 --meander 40",
              "edit road --at -50,150 --through 100,120 --through 90,-100 --width 5 --grade 15 --curve 100",
              "edit tunnel --at -100,60 --through -150,-140 --profile round --roughness 40",
              "edit wall --at 10,-140 --through 140,-120 --height 2 --block oak_fence",
              "edit sphere --at 0,150,0 --radius 20 --block \"70% stone, 30% glass\"",
              "layer add Cliffs --kind cover --block andesite --depth 3 --where \"slope > 20 fade 8\"",
              "layer add Wood --kind scatter --object oak --spacing 9 --clumping 50"}) {
            Words words(std::from_range, QProcess::splitCommand(line) | std::views::transform(&QString::toStdString));
            words.insert(words.begin() + 1, world);
            on(system, words);
        }
        on(system, {"edit", world, "stamp", picture, "--at", "-120,120", "--size", "60", "--by", "30"});
    }
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(two_systems_suite, TwoSystems)

BOOST_AUTO_TEST_CASE(every_generator_gives_the_same_blocks)
{
    savePlateau(root / "isle.png", 70);
    int compared = 0;
    for (const GeneratorType& type : shippedGenerators().all()) {
        if (type.plugin.id == "minecraft") // The next test opens a save.
            continue;
        const std::string name = std::format("{}@{}", type.plugin.id, type.plugin.version);
        BOOST_TEST_INFO_SCOPE(name);
        Words words{"new", root / name, "--seed", "7", "--generator", name};
        if (type.plugin.id == "heightmap")
            words.emplace_back("--set=file=" + (root / "isle.png").string());
        if (type.plugin.id == "datapack")
            words.emplace_back("--set=game=" + fullPath(SOURCE_FOLDER "/tests/fixtures/games/classic").string());
        // Linux cannot find the game by its path on Windows, but Wine can by its path on Linux.
        on(System::Linux, words);
        BOOST_TEST(blocksOn(System::Windows, root / name) == blocksOn(System::Linux, root / name));
        ++compared;
    }
    BOOST_TEST(compared >= 15);
}

BOOST_AUTO_TEST_CASE(every_layer_and_an_export_give_the_same_blocks)
{
    writeGreyPng(root / "slope.png", 64, 64, [](std::span<std::uint16_t> row) { std::ranges::iota(row, 0); });
    std::vector<boost::json::value> results;
    for (const System maker : {System::Windows, System::Linux}) {
        const std::filesystem::path place = root / std::to_string(results.size());
        on(maker, {"new", place / "world", "--seed", "7"});
        addEveryLayer(maker, place / "world", root / "slope.png");
        results.push_back(blocksOn(maker, place / "world"));
        BOOST_TEST(blocksOn(otherThan(maker), place / "world") == results.back());
        on(maker,
           {"export", place / "world", place / "save", "--format", "minecraft", "--box=-160,-64,-160,159,319,159"});
        on(otherThan(maker),
           {"new", place / "opened", "--generator", "minecraft", "--set=path=" + (place / "save").string()});
        results.push_back(blocksOn(otherThan(maker), place / "opened"));
    }
    BOOST_TEST(results[0] == results[2]);
    BOOST_TEST(results[1] == results[3]);
}

BOOST_AUTO_TEST_CASE(a_world_moves_in_both_directions_with_its_files_and_its_history)
{
    for (const System maker : {System::Windows, System::Linux}) {
        const std::filesystem::path made = root / "made";
        const std::filesystem::path moved = root / "moved 世界";
        savePlateau(root / "art/my isle.png", 70);
        Words words{"new", made, "--generator", "heightmap"};
        for (const std::string& setting : plateauSettings(fullPath(root / "art/my isle.png")))
            words.emplace_back("--set=" + setting);
        on(maker, words);
        const boost::json::value bare = blocksOn(maker, made);
        on(maker, {"edit", made, "fill", "--box", "0,150,0,9,150,9", "--block", "glass"});
        const boost::json::value edited = blocksOn(maker, made);
        renameFile(made, moved);
        removeAll(root / "art");

        BOOST_TEST(blocksOn(otherThan(maker), moved) == edited);
        BOOST_TEST(on(otherThan(maker), {"check", moved}).at("ok") == true);
        on(otherThan(maker), {"undo", moved});
        on(otherThan(maker), {"set", moved, "--set", "trees=0.5"});
        on(maker, {"undo", moved});
        BOOST_TEST(blocksOn(maker, moved) == bare);
        removeAll(moved);
    }
}

BOOST_AUTO_TEST_CASE(a_cache_of_the_other_system_is_read_whole_and_gives_the_same_land)
{
    for (const char* backend : {"files", "sqlite"})
        for (const System maker : {System::Windows, System::Linux}) {
            on(maker, {"new", folder, "--seed", "7"});
            on(maker, {"set", folder, "--cache", backend});
            const boost::json::value baked = on(maker, {"bake", folder, "--radius", "2000"});
            const boost::json::value verified = on(otherThan(maker), {"cache", folder, "verify"});
            BOOST_TEST((verified.at("entries") == baked.at("regions") && verified.at("corrupt") == 0), verified);
            const boost::json::value again = on(otherThan(maker), {"bake", folder, "--radius", "2000"});
            BOOST_TEST((again.at("digest") == baked.at("digest") && again.at("corrupt") == 0), again);
            removeAll(folder);
        }
}

BOOST_AUTO_TEST_SUITE_END()
