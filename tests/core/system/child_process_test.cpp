#include "base/text.hpp"
#include "support/checks.hpp"
#include "support/files.hpp"
#include "system/process.hpp"

using namespace terrane;
using namespace terrane::testing;

BOOST_FIXTURE_TEST_SUITE(child_process_suite, Scratch)

BOOST_AUTO_TEST_CASE(a_tool_runs_in_its_folder_and_all_that_it_prints_is_kept)
{
    save(root / "text", std::string(300'000, 'x')); // This is more than a pipe holds.
    const ChildProcess tool({FIXTURE_FOLDER "/errand", "fail", "text"}, ChildProcess::Role::Tool, root);
    BOOST_TEST(!tool.wait());
    BOOST_TEST((tool.output() == std::string(300'000, 'x') + "wrong\n"));
    BOOST_TEST(failsWith(attempt([&] { ChildProcess({(root / "missing").string()}, ChildProcess::Role::Tool); }),
                         "cannot start"));
}

BOOST_AUTO_TEST_CASE(arguments_arrive_as_they_were_given)
{
    const std::vector<std::string> words{"", "a b", R"("a" \"b\\")", R"(C:\a b\)", "%PATH% $HOME *", "мир 世界"};
    std::vector<std::string> command{FIXTURE_FOLDER "/errand", "echo"};
    command.append_range(words);
    const ChildProcess tool(command, ChildProcess::Role::Tool);
    BOOST_TEST(tool.wait());
    BOOST_TEST(tool.output() == joined(words, "\n") + '\n');
}

BOOST_AUTO_TEST_CASE(a_child_inherits_no_file)
{
    std::ofstream inheritable(root / "private");
    const ChildProcess child({FIXTURE_FOLDER "/errand", "sleep"}, ChildProcess::Role::Tool);
    inheritable.close();
    BOOST_TEST(!isOpenInAnother(root / "private"));
}

BOOST_AUTO_TEST_CASE(a_child_ends_on_a_stop_or_with_its_owner)
{
    {

        const ChildProcess stopped({FIXTURE_FOLDER "/errand", "sleep"}, ChildProcess::Role::Tool);
        const ChildProcess abandoned({FIXTURE_FOLDER "/errand", "sleep"}, ChildProcess::Role::Helper);
        const std::stop_source stop;
        stop.request_stop();
        BOOST_TEST(!stopped.wait(stop.get_token()));
    }
    BOOST_TEST(childrenOf().empty());
}

BOOST_AUTO_TEST_CASE(a_host_uses_only_the_paths_that_it_is_given)
{
    const std::array folders{std::filesystem::path(FIXTURE_FOLDER "/template")};
    const PluginHost lost(folders, {root / "no helper", root});
    BOOST_TEST(failsWith(lost.generators().named("my_hills"), "cannot start " + (root / "no helper").string()));

    const PluginHost found(folders, {hostPaths().helper, root});
    BOOST_TEST(found.generators().named("my_hills").has_value());
    const Error missing = found.generators().forRecipe(recipeOf("flat")).error();
    BOOST_TEST((missing.code == ErrorCode::PluginMissing && !missing.message.contains("--")));
}

BOOST_AUTO_TEST_SUITE_END()
