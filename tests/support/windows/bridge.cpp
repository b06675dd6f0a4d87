// Stands for a Linux program under Wine, which cannot wait for one. It changes the paths that go in and out, and runs
// the one that its own name stands for. So the tests drive a real MinGW, although no recent one runs under Wine.

#include "support/windows/wine.hpp"
#include "system/file_names.hpp"
#include "system/program.hpp"

#include <boost/algorithm/string/replace.hpp>

#include <iostream>
#include <sstream>

int main(int argumentCount, char** arguments) // NOLINT(bugprone-exception-escape)
{
    using namespace terrane;
    prepareProgram();
    const std::string name = std::filesystem::path(arguments[0]).stem().string();
    std::vector<std::string> command{name == "terrane-linux" ? LINUX_TERRANE : CROSS_TOOLS + name};
    for (const std::string_view word : std::span(arguments + 1, static_cast<std::size_t>(argumentCount - 1))) {
        const std::size_t drive = word.find(":\\") - 1;
        command.push_back(drive < word.size()
                              ? std::string(word.substr(0, drive)) + testing::linuxPathOf(word.substr(drive))
                              : std::string(word));
    }
    const TemporaryFolder scratch(std::filesystem::temp_directory_path() / "bridge-");
    const int status = testing::runOnLinux(command, scratch.path() / "output");
    std::ostringstream output;
    output << std::ifstream(scratch.path() / "output", std::ios::binary).rdbuf();
    std::cout << boost::replace_all_copy(output.str(), testing::linuxPathOf("C:/users"), "C:/users");
    return status;
}
