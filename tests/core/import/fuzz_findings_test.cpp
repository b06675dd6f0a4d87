#include "fuzz/targets.hpp"
#include "support/checks.hpp"
#include "support/files.hpp"

using namespace terrane;
using namespace terrane::testing;

BOOST_AUTO_TEST_SUITE(fuzz_findings_suite)

BOOST_AUTO_TEST_CASE(what_once_broke_a_parser_is_read_or_refused)
{
    const auto findings = orAbort(listFolder(SOURCE_FOLDER "/tests/fuzz/found"));
    BOOST_TEST(!findings.empty());
    for (const std::filesystem::path& file : findings) {
        const std::string name = file.filename();
        const auto target = std::ranges::find(fuzzTargets(), name.substr(0, name.find('-')), &FuzzTarget::name);
        BOOST_TEST_REQUIRE((target != fuzzTargets().end()), name);
        BOOST_TEST(attempt([&] { target->run(contentsOf(file)); }).has_value(), name);
    }
}

BOOST_AUTO_TEST_SUITE_END()
