#include "fuzz/targets.hpp"
#include "support/checks.hpp"
#include "support/files.hpp"

using namespace terrane;
using namespace terrane::testing;

BOOST_AUTO_TEST_SUITE(fuzz_inputs_suite)

BOOST_AUTO_TEST_CASE(each_parser_reads_or_refuses_its_seeds_their_halves_and_what_once_broke_it)
{
    const auto findings = listFolder(SOURCE_FOLDER "/tests/fuzz/found").value_or(std::set<std::filesystem::path>());
    for (const FuzzTarget& target : fuzzTargets()) {
        std::vector<std::string> inputs{""};
        for (const std::string& seed : target.seeds())
            inputs.append_range(std::array{seed, seed.substr(0, seed.size() / 2)});
        for (const std::filesystem::path& file : findings)
            if (file.filename().string().starts_with(target.name))
                inputs.push_back(contentsOf(file));
        for (const std::string& input : inputs)
            BOOST_TEST(attempt([&] { target.run(input); }).error_or(Error()).message.empty(), target.name);
    }
}

BOOST_AUTO_TEST_SUITE_END()
