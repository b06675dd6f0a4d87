#include <boost/test/unit_test.hpp>

#include <QTemporaryDir>

namespace {

/// Keeps the tests, and the programs that they start, away from the user's own settings, worlds and plugins.
struct PrivateHome {
    PrivateHome()
    {
        qputenv("XDG_CONFIG_HOME", home.filePath("config").toLocal8Bit());
        qputenv("XDG_DATA_HOME", home.filePath("data").toLocal8Bit());
        qputenv("XDG_CACHE_HOME", home.filePath("cache").toLocal8Bit());
        qunsetenv("TERRANE_PLUGIN_PATH");
        qputenv("VK_ADD_LAYER_PATH", TOOLCHAIN_FOLDER "/share/vulkan/explicit_layer.d");
    }

    QTemporaryDir home;
};

} // namespace

BOOST_TEST_GLOBAL_FIXTURE(PrivateHome);

int main(int argumentCount, char** arguments)
{
    return boost::unit_test::unit_test_main([] { return true; }, argumentCount, arguments);
}
