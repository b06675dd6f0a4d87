#include "support/projects.hpp"

using namespace terrane;
using namespace terrane::testing;

BOOST_FIXTURE_TEST_SUITE(fetching_suite, ProjectFixture)

BOOST_AUTO_TEST_CASE(a_game_builds_the_runtime_from_a_git_url_without_qt)
{
    save(project / "CMakeLists.txt",
         "cmake_minimum_required(VERSION 3.25)\nproject(Game C)\nset(TERRANE_RUNTIME ON)\n" +
             fetchingOf({"CMakeLists.txt", "cmake", "core", "plugins"}) +
             "add_executable(game game.c)\ntarget_link_libraries(game PRIVATE Terrane::runtime)\n");
    std::filesystem::copy_file(SOURCE_FOLDER "/examples/count_blocks.c", project / "game.c");
    build(project, {"-DCMAKE_PREFIX_PATH=" TOOLCHAIN_FOLDER});
    runJson({"new", folder, "--generator", "mesas", "--seed", "4"});
    checkCountBlocks(project / "build/game");
}

BOOST_AUTO_TEST_SUITE_END()
