#pragma once

#include "support/checks.hpp"
#include "support/files.hpp"
#include "support/process.hpp"

#include <boost/json/value.hpp>

namespace terrane::testing {

/// Builds other people's CMake projects against Terrane.
struct ProjectFixture : Scratch {
    const std::string tools = TOOLCHAIN_FOLDER "/bin/";
    const std::string cmake = tools + "cmake", cCompiler = tools + "x86_64-conda-linux-gnu-gcc";
    const std::filesystem::path project = root / "my project";

    static std::string runChecked(const std::string& program, const Words& arguments, const Words& environment = {})
    {
        const Outcome outcome = runProgram(program, arguments, environment);
        BOOST_TEST_REQUIRE(outcome.status == 0, outcome.output << outcome.errors);
        return outcome.output + outcome.errors;
    }

    /// Builds in `project`/build, where Qt cannot be found.
    void build(const std::filesystem::path& source, const Words& options) const
    {
        Words words{"-S",
                    source,
                    "-B",
                    project / "build",
                    "-GNinja",
                    "-DCMAKE_MAKE_PROGRAM=" + tools + "ninja",
                    "-DCMAKE_DISABLE_FIND_PACKAGE_Qt6=ON"};
        words.append_range(options);
        runChecked(cmake, words, {"CC=" + cCompiler, "CXX=" TERRANE_COMPILER});
        runChecked(cmake,
                   {"--build", project / "build", "--parallel", std::to_string(std::thread::hardware_concurrency())});
    }

    /// Commits some parts of Terrane's source to a new repository, and returns the CMake that fetches it.
    std::string fetchingOf(std::initializer_list<const char*> parts) const
    {
        const std::filesystem::path source = root / "source";
        for (const char* part : parts) {
            create_directories((source / part).parent_path());
            copy(std::filesystem::path(SOURCE_FOLDER) / part, source / part, std::filesystem::copy_options::recursive);
        }
        runChecked("git", {"-C", source, "init", "--initial-branch=main"});
        runChecked("git", {"-C", source, "add", "."});
        runChecked("git", {"-C", source, "-c", "user.name=Test", "-c", "user.email=", "-c", "commit.gpgsign=false",
                           "commit", "-m", "Add Terrane"});
        return std::format(
            "include(FetchContent)\nFetchContent_Declare(Terrane GIT_REPOSITORY file://{} GIT_TAG main)\n"
            "FetchContent_MakeAvailable(Terrane)\n",
            source.string());
    }

    /// Checks that the example prints what `terrane count` finds in `folder`, and nothing else.
    void checkCountBlocks(const std::string& program, const Words& environment = {}) const
    {
        const boost::json::value counted = runJson({"count", folder, "--box", "-70,30,-9,9,170,66"});
        std::map<std::string, std::int64_t> blocks;
        for (const auto& [state, count] : counted.at("blocks").as_object())
            blocks.emplace(state, count.as_int64());
        std::string expected;
        for (const auto& [state, count] : blocks)
            expected += std::format("{} {}\n", state, count);
        BOOST_TEST(!blocks.empty());
        BOOST_TEST(runChecked(program, {folder, "-70", "30", "66", "9", "170", "-9"}, environment) == expected);
    }
};

} // namespace terrane::testing
