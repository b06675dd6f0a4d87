#include "support/checks.hpp"
#include "system/process.hpp"

using namespace terrane;
using namespace terrane::testing;

BOOST_AUTO_TEST_SUITE(errors_suite)

BOOST_AUTO_TEST_CASE(a_bug_stops_a_debug_build_and_fails_one_action_in_a_release_build)
{
    for (const std::string bug : {"precondition", "index"}) {
        const ChildProcess debug({FIXTURE_FOLDER "/buggy_debug", bug}, ChildProcess::Role::Tool);
        BOOST_TEST(!debug.wait());
        BOOST_TEST(mentions(debug.output(), "internal error"));
        const ChildProcess release({FIXTURE_FOLDER "/buggy_release", bug}, ChildProcess::Role::Tool);
        BOOST_TEST(release.wait());
        BOOST_TEST(mentions(release.output(), "internal error"));
    }
}

BOOST_AUTO_TEST_CASE(a_new_process_is_not_charged_for_our_memory,
                     *onlyOnLinux("only there does a new process share our memory at first"))
{
    const std::vector<char> ballast(std::size_t{64} << 20, 1);
    std::size_t most = 0;
    for (int trial = 0; trial < 500; ++trial)
        most =
            std::max(most, ChildProcess({FIXTURE_FOLDER "/errand", "sleep"}, ChildProcess::Role::Tool).residentBytes());
    BOOST_TEST(std::cmp_less(most, std::ranges::count(ballast, 1) / 2), most << " bytes");
}

BOOST_AUTO_TEST_SUITE_END()
