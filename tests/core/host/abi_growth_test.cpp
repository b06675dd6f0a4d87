#include "support/checks.hpp"
#include "support/files.hpp"
#include "system/process.hpp"

#include <terrane/setup.hpp>

using namespace terrane;
using namespace terrane::testing;

namespace {

/// Runs the hosts that fixtures/grown.cmake builds.
struct AbiProbes : Scratch {
    static std::string outputOf(std::vector<std::string> command)
    {
        command.front().insert(0, FIXTURE_FOLDER "/");
        const ChildProcess probe(command, ChildProcess::Role::Tool);
        const bool succeeded = probe.wait();
        BOOST_TEST_REQUIRE(succeeded, command.front() << ": " << probe.output());
        return probe.output();
    }

    std::string probe(const std::string& host, const std::string& library) const
    {
        BOOST_TEST_INFO_SCOPE(library);
        std::filesystem::remove_all(folder);
        return outputOf({host, FIXTURE_FOLDER "/" + library, folder.string()});
    }
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(abi_growth_suite, AbiProbes)

BOOST_AUTO_TEST_CASE(hosts_and_plugins_of_every_size_work_together)
{
    BOOST_TEST(std::stoul(outputOf({"grown_abi_probe"})) > sizeof(TerraneGenerator));
    const std::string abiOutput = probe("abi_probe", "frozen/frozen_abi" LIBRARY_EXTENSION);
    for (const char* part : {"frozen_land: 7 settings, 1 looks, reach 0, spawn 7, fingerprint 2",
                             "shelf: 1 stored, hit true", "snow: 0 settings"})
        BOOST_TEST(mentions(abiOutput, part));
    const std::string sdkOutput = probe("abi_probe", "rebuilt/rebuilt_sdk" LIBRARY_EXTENSION);
    for (const char* host : {"abi_probe", "grown_abi_probe"}) {
        for (const char* library : {"frozen/frozen_abi" LIBRARY_EXTENSION, "rebuilt/rebuilt_abi" LIBRARY_EXTENSION,
                                    "grown/grown_abi" LIBRARY_EXTENSION})
            BOOST_TEST(probe(host, library) == abiOutput);
        for (const char* library : {"rebuilt/rebuilt_sdk" LIBRARY_EXTENSION, "grown/grown_sdk" LIBRARY_EXTENSION})
            BOOST_TEST(probe(host, library) == sdkOutput);
    }
}

BOOST_AUTO_TEST_CASE(a_copy_has_zeros_for_missing_fields_and_refuses_a_size_that_was_never_released)
{
    TerraneSetup setup{};
    setup.seed = 7;
    setup.warn = [](const TerraneSetup*, const char*) { BOOST_ERROR("a call past the table's end was made"); };
    setup.cache_folder = "past the end";
    const TerraneNoiseAbility noise{};

    setup.size = offsetof(TerraneSetup, warn); // This was its size in Terrane 0.1.
    BOOST_TEST(sdk::copyTable<TerraneSetup>(&setup).seed == 7);
    BOOST_TEST(sdk::Setup(setup, noise).cacheFolder() == "");
    sdk::Setup(setup, noise).warn("unheard");

    setup.size = sizeof(setup) + 64;
    BOOST_TEST(sdk::Setup(setup, noise).cacheFolder() == "past the end");

    setup.size = offsetof(TerraneSetup, watch);
    BOOST_TEST(sdk::copyTable<TerraneSetup>(&setup).size == 0U);
    BOOST_TEST(sdk::copyTable<TerraneSetup>(nullptr).size == 0U);
}

BOOST_AUTO_TEST_CASE(structs_without_a_size_are_as_they_were_released)
{
    BOOST_TEST(sizeof(TerraneColumn) == 24U);
    BOOST_TEST(sizeof(TerraneGuide) == 20U);
    BOOST_TEST(sizeof(TerraneSpawn) == 12U);
    BOOST_TEST(sizeof(TerraneNoise) == 32U);
    BOOST_TEST(sizeof(TerraneLodSpan) == 6U);
    BOOST_TEST(sizeof(TerraneLodProfile) == 14U);
}

BOOST_AUTO_TEST_SUITE_END()
