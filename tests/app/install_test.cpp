#include "base/text.hpp"
#include "support/projects.hpp"

#include <boost/json/parse.hpp>

using namespace terrane;
using namespace terrane::testing;

namespace {

// A program must be built with the sanitizer of the library that it links.
#ifdef __SANITIZE_ADDRESS__
constexpr const char* sanitizerOption = "-fsanitize=address";
#else
constexpr const char* sanitizerOption = "-fno-sanitize=all";
#endif

struct InstallFixture : ProjectFixture {
    std::filesystem::path prefix = root / "moved here";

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
        build(project, {"-DCMAKE_PREFIX_PATH=" + prefix.string(), "-DCMAKE_DISABLE_FIND_PACKAGE_Boost=ON"});
        runChecked(terrane, {"plugin", "check", "my_hills", "--plugin-dir", project / "build"});
        runChecked(terrane, {"new", root / "plain", "--generator", "stairs", "--plugin-dir", project / "build"});
    }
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
        for (const char* shared : {"GL", "EGL", "X11", "xcb", "wayland-client"})
            BOOST_TEST(
                !loaded.contains(std::format("calling init: {}/bin/../lib/terrane/lib{}.so", prefix.string(), shared)),
                shared);
        BOOST_TEST(mentions(loaded, std::format("calling init: {}/bin/../lib/terrane/libQt6Gui.so", prefix.string())));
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
    buildProject(fetchingOf({"CMakeLists.txt", "cmake", "core/sdk"}), terranePath());
}

BOOST_AUTO_TEST_CASE(the_examples_build_against_an_installed_copy_and_run_on_it)
{
    install();
    const std::filesystem::path library = prefix / "lib/libterrane.so";
    const std::string symbols =
        runChecked(tools + "x86_64-conda-linux-gnu-nm", {"--dynamic", "--defined-only", "--just-symbols", library});
    for (const std::string_view symbol : split(trimmed(symbols), '\n'))
        BOOST_TEST((symbol.starts_with("terrane_") || symbol == "TERRANE_1"), symbol);
    const std::string linked = runChecked("ldd", {library});
    for (const char* foreign : {"libQt", TOOLCHAIN_FOLDER, "not found"})
        BOOST_TEST(!linked.contains(foreign), foreign);

    const std::filesystem::path examples = prefix / "share/terrane/examples";
    runChecked(
        "sh",
        {"-c",
         R"sh(eval "\"\$0\" -std=c99 -Wall -Wextra -Wpedantic -Werror \"\$1\" -o \"\$2\" $4 $("$3" --cflags --libs terrane)")sh",
         cCompiler, examples / "count_blocks.c", root / "count_blocks", tools + "pkg-config", sanitizerOption},
        {"PKG_CONFIG_PATH=" + (prefix / "lib/pkgconfig").string()});
    // Each of these plugins links libraries that only the installed folder has.
    savePlateau(root / "plateau.png", 70);
    runJson({"new", folder, "--generator", "heightmap", "--set", "file=" + (root / "plateau.png").string()});
    checkCountBlocks(root / "count_blocks");
    runJson({"set", folder, "--generator", "mesas"});
    checkCountBlocks(root / "count_blocks");
    // What a generator prints is discarded.
    const std::string plugins = "TERRANE_PLUGIN_PATH=" FIXTURE_FOLDER "/good";
    runChecked(terranePath(), {"set", folder, "--generator", "wayward", "--set", "fault=chatter"}, {plugins});
    BOOST_TEST(runChecked(root / "count_blocks", {folder, "0", "0", "0", "0", "9", "0"}, {plugins}) ==
               "minecraft:stone 4\n");

    // The player walks north over a step, and into a wall.
    build(examples,
          {std::format("-DCMAKE_PREFIX_PATH={};" TOOLCHAIN_FOLDER, prefix.string()),
           std::format("-DCMAKE_EXE_LINKER_FLAGS={}", sanitizerOption), "-DCMAKE_DISABLE_FIND_PACKAGE_Boost=ON"});
    remove_all(folder);
    runJson({"new", folder, "--generator", "flat"});
    runJson({"edit", folder, "fill", "--box", "-5,64,-9,5,64,-3", "--block", "stone"});
    runJson({"edit", folder, "fill", "--box", "-5,65,-7,5,68,-7", "--block", "bricks"});
    checkCountBlocks(project / "build/count_blocks");
    const Outcome walked = runProgram(project / "build/walk", {folder, "2.5"});
    BOOST_TEST_REQUIRE(walked.status == 0, walked.errors);
    glm::dvec3 feet{};
    std::istringstream(walked.output) >> feet.x >> feet.y >> feet.z;
    BOOST_TEST((feet.x == 0.5 && feet.y >= 65 && feet.y < 66.5 && feet.z >= -5.7 && feet.z < -5.6), walked.output);
    BOOST_TEST(!walked.errors.contains("walk:"), walked.errors);
    BOOST_TEST(runJson({"cache", folder, "stats"}).at("entries").as_int64() > 0);
}

// The game's C++ library has none of what libterrane needs. A sanitizer cannot start with that one.
#ifndef __SANITIZE_ADDRESS__
BOOST_AUTO_TEST_CASE(a_game_with_its_own_cpp_library_ships_only_the_listed_files)
{
    install();
    const std::filesystem::path game = root / "game";
    save(game / "empty.c", "");
    runChecked(cCompiler, {"-shared", game / "empty.c", "-Wl,-soname,libstdc++.so.6", "-o", game / "libstdc++.so.6"});
    runChecked("tar", {"-C", prefix, "-T", prefix / "share/terrane/runtime-files.txt", "-cf", root / "files.tar"});
    runChecked("tar", {"-C", game, "-xf", root / "files.tar"});
    runChecked(cCompiler, {prefix / "share/terrane/examples/count_blocks.c", "-I", prefix / "include",
                           "-Wl,--no-as-needed,--enable-new-dtags,-rpath,$ORIGIN:$ORIGIN/lib", game / "libstdc++.so.6",
                           game / "lib/libterrane.so.1", "-o", game / "count_blocks"});
    savePlateau(root / "plateau.png", 70);
    runJson({"new", folder, "--generator", "heightmap", "--set", "file=" + (root / "plateau.png").string()});
    for (const char* generator : {"mesas", "heightmap"}) {
        runJson({"set", folder, "--generator", generator});
        checkCountBlocks(game / "count_blocks");
    }
    const Words bundled{"LD_LIBRARY_PATH=" + (game / "lib/terrane").string()};
    BOOST_TEST(!runChecked("ldd", {game / "lib/terrane/plugins/lodcache.so"}, bundled).contains("not found"));
}
#endif

BOOST_AUTO_TEST_SUITE_END()
