#pragma once

// How a system names things, where it keeps them, and how its compilers build a plugin.

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace terrane {

struct Conventions {
    std::string_view programExtension, libraryExtension;
    /// It stands between the folders in a variable such as PATH.
    char listSeparator;
    /// Whether the names that `isPortableName` refuses are refused by the system too.
    bool forbidsNames;
    /// Whether a backslash escapes the next character of a quoted word in the usual shell.
    bool escapesInShell;
    /// Whether windows need a server, which may be missing.
    bool hasDisplayServer;
    /// What the system adds to the keyboard's own codes for its keys.
    unsigned scanCodeOffset;
    /// The compilers to look for in PATH, and how to get one.
    std::vector<std::string> compilers;
    std::string_view compilerAdvice;
    std::vector<std::string> compileFlags;
};

const Conventions& conventions();
/// Returns the flags that link a plugin. `exports` is the SDK's list of symbols.
std::vector<std::string> pluginLinkFlags(const std::filesystem::path& exports, bool hasLibrariesBeside);

/// A folder is empty if it depends on a home, and there is none.
struct UserFolders {
    std::filesystem::path home;
    /// These two are Terrane's own.
    std::filesystem::path data, cache;
    std::filesystem::path temporary;
    /// Where programs keep their settings, if that is not where Qt would put them.
    std::filesystem::path settings{};
};

UserFolders userFolders();

/// Returns the folder in which Minecraft's own launcher keeps `saves` and `resourcepacks`.
std::filesystem::path minecraftFolder(const std::filesystem::path& home);
/// Returns where launchers install Minecraft. Each has a folder for each version, with the jar in it.
std::vector<std::filesystem::path> minecraftVersionFolders(const std::filesystem::path& home);

} // namespace terrane
