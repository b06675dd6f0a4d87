#include "base/system.hpp"

#include <boost/test/unit_test.hpp>

#include <cstdlib>

namespace {

/// Keeps the tests, and the programs that they start, away from the user's own settings, worlds and plugins.
struct PrivateHome {
    PrivateHome()
    {
        // NOLINTBEGIN(concurrency-mt-unsafe): No other thread runs yet.
        setenv("XDG_CONFIG_HOME", (home.path() / "config").c_str(), 1);
        setenv("XDG_DATA_HOME", (home.path() / "data").c_str(), 1);
        setenv("XDG_CACHE_HOME", (home.path() / "cache").c_str(), 1);
        unsetenv("TERRANE_PLUGIN_PATH");
        setenv("VK_ADD_LAYER_PATH", TOOLCHAIN_FOLDER "/share/vulkan/explicit_layer.d", 1);
        // NOLINTEND(concurrency-mt-unsafe)
    }

    terrane::TemporaryFolder home{std::filesystem::temp_directory_path() / "terrane-tests-"};
};

} // namespace

BOOST_TEST_GLOBAL_FIXTURE(PrivateHome);

int main(int argumentCount, char** arguments)
{
    return boost::unit_test::unit_test_main([] { return true; }, argumentCount, arguments);
}
