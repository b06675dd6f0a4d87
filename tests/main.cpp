#include "support/system.hpp"
#include "system/files.hpp"
#include "system/program.hpp"

#define BOOST_TEST_MODULE terrane
#include <boost/test/unit_test.hpp>

namespace {

/// Keeps the tests, and the programs that they start, away from the user's own settings, worlds and plugins.
struct PrivateHome {
    PrivateHome()
    {
        using namespace terrane::testing;
        terrane::prepareProgram();
        for (const std::string& entry : userFolderVariables(home.path()))
            setVariable(entry.substr(0, entry.find('=')).c_str(), entry.substr(entry.find('=') + 1));
        setVariable("TERRANE_PLUGIN_PATH", "");
        setVariable("VK_ADD_LAYER_PATH", TOOLCHAIN_FOLDER "/share/vulkan/explicit_layer.d");
    }

    terrane::TemporaryFolder home{std::filesystem::temp_directory_path() / "terrane-tests-"};
};

} // namespace

BOOST_TEST_GLOBAL_FIXTURE(PrivateHome);
