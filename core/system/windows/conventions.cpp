#include "system/conventions.hpp"

#include "system/files.hpp"
#include "system/program.hpp"
#include "system/windows/handle.hpp"

namespace terrane {
namespace {

std::filesystem::path profileFolder(const char* variable, const std::filesystem::path& home, const char* belowHome)
{
    const std::filesystem::path chosen = environmentVariable(variable);
    if (chosen.empty() && home.empty())
        return {};
    return fullPath(chosen.empty() ? home / belowHome : chosen);
}

/// The variable describes the running user's home alone.
std::filesystem::path roamingFolderOf(const std::filesystem::path& home)
{
    return home == userFolders().home ? userFolders().settings : home / "AppData" / "Roaming";
}

} // namespace

const Conventions& conventions()
{
    static const Conventions ofWindows{
        .programExtension = ".exe",
        .libraryExtension = ".dll",
        .listSeparator = ';',
        .forbidsNames = true,
        .escapesInShell = false,
        .hasDisplayServer = false,
        .scanCodeOffset = 0,
        .compilers = {"g++", "clang++", "c++"},
        .compilerAdvice =
            "install MinGW-w64's g++ or clang++ for the UCRT, as from MSYS2, and add its bin folder to PATH",
        .compileFlags = {}};
    return ofWindows;
}

std::vector<std::string> pluginLinkFlags(const std::filesystem::path& /*exports*/, bool hasLibrariesBeside)
{
    // The compiler's own DLLs are not on the machines that a plugin is shared with. The same source must give the
    // same bytes, so that its cache is found again.
    std::vector<std::string> flags{"-shared", "-static", "-Wl,--no-insert-timestamp,--disable-auto-image-base"};
    if (hasLibrariesBeside)
        flags.insert(flags.end(), {"-L.", "-Wl,-Bdynamic"});
    return flags;
}

UserFolders userFolders()
{
    const std::filesystem::path home = environmentVariable("USERPROFILE");
    const std::filesystem::path local = profileFolder("LOCALAPPDATA", home, "AppData/Local");
    const std::filesystem::path temporary =
        fullPath(textFrom([](wchar_t* text, DWORD room) { return GetTempPathW(room, text); }));
    return {.home = home,
            .data = (local.empty() ? temporary : local) / "terrane",
            .cache = local.empty() ? "" : local / "terrane" / "cache",
            .temporary = temporary,
            .settings = profileFolder("APPDATA", home, "AppData/Roaming")};
}

std::filesystem::path minecraftFolder(const std::filesystem::path& home)
{
    return roamingFolderOf(home) / ".minecraft";
}

std::vector<std::filesystem::path> minecraftVersionFolders(const std::filesystem::path& home)
{
    const std::filesystem::path roaming = roamingFolderOf(home);
    return {minecraftFolder(home) / "versions",
            roaming / R"(PrismLauncher\libraries\com\mojang\minecraft)",
            roaming / R"(ModrinthApp\meta\versions)",
            roaming / R"(ATLauncher\libraries\net\minecraft\client)",
            home / R"(curseforge\minecraft\Install\versions)",
            home / R"(Documents\curseforge\minecraft\Install\versions)"};
}

} // namespace terrane
