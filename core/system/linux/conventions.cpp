#include "system/conventions.hpp"

#include "system/files.hpp"
#include "system/program.hpp"

namespace terrane {
namespace {

/// Returns Terrane's part of one of the XDG base folders.
std::filesystem::path baseFolder(const char* variable, const std::filesystem::path& home, const char* belowHome)
{
    if (const std::filesystem::path chosen = environmentVariable(variable); chosen.is_absolute())
        return chosen / "terrane";
    return home.empty() ? "" : fullPath(home / belowHome / "terrane");
}

} // namespace

const Conventions& conventions()
{
    static const Conventions ofLinux{.programExtension = "",
                                     .libraryExtension = ".so",
                                     .listSeparator = ':',
                                     .forbidsNames = false,
                                     .escapesInShell = true,
                                     .hasDisplayServer = true,
                                     .scanCodeOffset = 8,
                                     .compilers = {"c++", "g++", "clang++"},
                                     .compilerAdvice = "install g++ or clang++",
                                     .compileFlags = {"-fPIC", "-fvisibility=hidden"}};
    return ofLinux;
}

std::vector<std::string> pluginLinkFlags(const std::filesystem::path& exports, bool hasLibrariesBeside)
{
    std::vector<std::string> flags{"-shared", "-pthread", "-Wl,--no-undefined", "-Xlinker",
                                   "--version-script=" + exports.string()};
    if (hasLibrariesBeside)
        flags.insert(flags.end(), {"-L.", "-Wl,-rpath,$ORIGIN"});
    return flags;
}

UserFolders userFolders()
{
    const std::filesystem::path temporary = environmentVariable("TMPDIR");
    const std::filesystem::path home = environmentVariable("HOME");
    return {.home = home,
            .data = baseFolder("XDG_DATA_HOME", home.empty() ? "/" : home, ".local/share"),
            .cache = baseFolder("XDG_CACHE_HOME", home, ".cache"),
            .temporary = temporary.empty() ? "/tmp" : fullPath(temporary)};
}

std::filesystem::path minecraftFolder(const std::filesystem::path& home)
{
    return home / ".minecraft";
}

std::vector<std::filesystem::path> minecraftVersionFolders(const std::filesystem::path& home)
{
    return {minecraftFolder(home) / "versions",
            home / ".var/app/com.mojang.Minecraft/.minecraft/versions",
            home / ".var/app/com.mojang.Minecraft/data/minecraft/versions",
            home / ".local/share/PrismLauncher/libraries/com/mojang/minecraft",
            home / ".var/app/org.prismlauncher.PrismLauncher/data/PrismLauncher/libraries/com/mojang/minecraft",
            home / ".local/share/multimc/libraries/com/mojang/minecraft",
            home / ".local/share/ModrinthApp/meta/versions",
            home / ".local/share/atlauncher/libraries/net/minecraft/client",
            home / "Documents/curseforge/minecraft/Install/versions"};
}

} // namespace terrane
