#include "support/checks.hpp"
#include "support/process.hpp"

#include <QCryptographicHash>
#include <QStandardPaths>

#include <fstream>

using namespace terrane;
using namespace terrane::testing;

namespace {

/// Simulates a machine without conda, where a local file stands in for micromamba's download.
struct BareMachine : Scratch {
    std::string installer = "#!/bin/sh\nmkdir -p \"$5\" && echo \"$@\" >\"$5/arguments\"\n";

    BareMachine()
    {
        std::ofstream(root / "release") << installer;
        std::filesystem::create_directory(root / "bin");
        for (const char* tool : {"bash", "chmod", "curl", "cut", "dirname", "mkdir", "mv", "rm", "sha256sum", "touch"})
            makeLink(QStandardPaths::findExecutable(tool).toStdString(), root / "bin" / tool);
    }

    Outcome setUp(const std::string& expectedContent) const
    {
        const QByteArray checksum = QCryptographicHash::hash(expectedContent, QCryptographicHash::Sha256).toHex();
        return runProgram(SOURCE_FOLDER "/dev", {"setup"},
                          {"PATH=" + (root / "bin").string(), "XDG_CACHE_HOME=" + (root / "a cache").string(),
                           "TERRANE_MICROMAMBA_URL=file://" + (root / "release").string(),
                           "TERRANE_MICROMAMBA_SHA256=" + checksum.toStdString()});
    }

    bool cacheHolds(std::string_view name) const
    {
        return std::ranges::any_of(std::filesystem::recursive_directory_iterator(root / "a cache"),
                                   [&](const auto& entry) { return entry.path().filename() == name; });
    }
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(dev_script_suite, BareMachine)

BOOST_AUTO_TEST_CASE(it_fetches_micromamba_once_and_makes_the_environment)
{
    const Outcome outcome = setUp(installer);
    BOOST_TEST(outcome.status == 0, outcome.errors);
    BOOST_TEST(cacheHolds("arguments"));
    std::filesystem::remove(root / "release");
    BOOST_TEST(setUp(installer).status == 0);
}

BOOST_AUTO_TEST_CASE(a_download_with_the_wrong_checksum_is_never_run)
{
    const Outcome outcome = setUp("something else");
    BOOST_TEST(outcome.status == 1);
    BOOST_TEST(mentions(outcome.errors, "wrong checksum"));
    BOOST_TEST(!cacheHolds("micromamba"));
    BOOST_TEST(!cacheHolds("arguments"));
}

BOOST_AUTO_TEST_SUITE_END()
