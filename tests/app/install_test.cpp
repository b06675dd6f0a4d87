#include "support/checks.hpp"
#include "support/files.hpp"
#include "support/process.hpp"

#include <boost/json/parse.hpp>

using namespace terrane;
using namespace terrane::testing;

namespace {

struct InstallFixture : Scratch {
    std::filesystem::path prefix = root / "moved here", project = root / "my dunes";

    static std::string runChecked(const std::string& program, const Words& arguments, const Words& environment = {})
    {
        const Outcome outcome = runProgram(program, arguments, environment);
        BOOST_TEST_REQUIRE(outcome.status == 0, outcome.output << outcome.errors);
        return outcome.output + outcome.errors;
    }

    void install() const
    {
        runChecked(cmake, {"--install", installFolder(), "--prefix", root / "first"});
        std::filesystem::rename(root / "first", prefix);
    }

    /// Builds and runs one plugin in C++ and one in C.
    void buildProject(std::string_view findTerrane, const std::string& terrane) const
    {
        save(project / "CMakeLists.txt", std::format("cmake_minimum_required(VERSION 3.25)\nproject(Dunes C CXX)\n{}\n"
                                                     "terrane_add_plugin(hills hills.cpp)\n"
                                                     "terrane_add_plugin(plain plain.c)\n",
                                                     findTerrane));
        std::filesystem::copy_file(SOURCE_FOLDER "/app/templates/my_hills.cpp", project / "hills.cpp");
        std::filesystem::copy_file(SOURCE_FOLDER "/tests/fixtures/in_plain_c.c", project / "plain.c");
        const std::string tools = TOOLCHAIN_FOLDER "/bin/";
        runChecked(cmake,
                   {"-S", project, "-B", project / "build", "-GNinja", "-DCMAKE_MAKE_PROGRAM=" + tools + "ninja",
                    "-DCMAKE_PREFIX_PATH=" + prefix.string(), "-DCMAKE_DISABLE_FIND_PACKAGE_Qt6=ON",
                    "-DCMAKE_DISABLE_FIND_PACKAGE_Boost=ON"},
                   {"CC=" + tools + "x86_64-conda-linux-gnu-gcc", "CXX=" TERRANE_COMPILER});
        runChecked(cmake, {"--build", project / "build"});
        runChecked(terrane, {"plugin", "check", "my_hills", "--plugin-dir", project / "build"});
        runChecked(terrane, {"new", root / "plain", "--generator", "stairs", "--plugin-dir", project / "build"});
    }

    const std::string cmake = TOOLCHAIN_FOLDER "/bin/cmake";
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(install_suite, InstallFixture)

BOOST_AUTO_TEST_CASE(an_installed_copy_can_be_moved_and_needs_nothing_from_the_build)
{
    install();
    const std::string terrane = prefix / "bin/terrane";
    BOOST_TEST(mentions(runChecked(terrane, {"--help"}), "terrane new island"));
    runChecked(terrane, {"plugin", "new", root / "dunes"});
    runChecked(terrane, {"new", folder, "--generator", "dunes", "--plugin-dir", root / "dunes"});
    for (const char* api : {"opengl", "vulkan"}) {
        const std::string loaded = runChecked(terrane,
                                              {"render", folder, "-o", root / "a.png", "--size", "64x48", "--preset",
                                               "low", "--api", api, "--plugin-dir", root / "dunes"},
                                              {"LD_DEBUG=libs", "VK_ADD_LAYER_PATH"});
        BOOST_TEST(mentions(loaded, "calling init: " + prefix.string()));
        BOOST_TEST(!loaded.contains(TOOLCHAIN_FOLDER));
        BOOST_TEST(!loaded.contains(installFolder().string()));
    }
    const auto listed = boost::json::parse(runChecked(terrane, {"plugin", "list", "--json"}));
    BOOST_TEST(listed.at("plugins").as_array().size() == runJson({"plugin", "list"}).at("plugins").as_array().size());
    for (const auto& plugin : listed.at("plugins").as_array())
        BOOST_TEST(plugin.at("error").is_null());
    for (const char* file : {"applications/terrane.desktop", "icons/hicolor/scalable/apps/terrane.svg",
                             "doc/terrane/licences/qt6-main", "doc/terrane/licences/glm"})
        BOOST_TEST(exists(prefix / "share" / file), file);

    buildProject("find_package(Terrane 0.1 REQUIRED)", terrane);
}

BOOST_AUTO_TEST_CASE(fetching_the_source_gives_the_sdk_and_needs_no_library)
{
    const std::filesystem::path source = root / "source";
    for (const char* part : {"CMakeLists.txt", "cmake", "core/sdk"}) {
        create_directories((source / part).parent_path());
        copy(std::filesystem::path(SOURCE_FOLDER) / part, source / part, std::filesystem::copy_options::recursive);
    }
    runChecked("git", {"-C", source, "init", "--initial-branch=main"});
    runChecked("git", {"-C", source, "add", "."});
    runChecked("git", {"-C", source, "-c", "user.name=Test", "-c", "user.email=", "-c", "commit.gpgsign=false",
                       "commit", "-m", "Add the SDK"});
    buildProject(
        std::format("include(FetchContent)\nFetchContent_Declare(Terrane GIT_REPOSITORY file://{} GIT_TAG main)\n"
                    "FetchContent_MakeAvailable(Terrane)",
                    source.string()),
        terranePath());
}

BOOST_AUTO_TEST_SUITE_END()
