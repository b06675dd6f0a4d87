#pragma once

#include "generate/project.hpp"

#include <map>

namespace terrane {

/// The files, folders and default plugin that the engine needs. The program that runs the engine chooses them.
struct HostPaths {
    /// The terrane-helper program.
    std::filesystem::path helper;
    /// The libraries in this folder are trusted to run in the host's own process.
    std::filesystem::path shippedPlugins;
    /// The user's own plugin folder. Unlike the other plugin folders, it may be missing without an error.
    std::filesystem::path userPlugins{};
    /// The folder for files that can be made again, such as unpacked saves. It may be empty.
    std::filesystem::path cache{};
    /// The folder for temporary files. Without one, cache backends are loaded untried.
    std::filesystem::path temporary{};
    SdkPaths sdk{};
    /// The folders of schematics that can be named without a path: the user's own, and then the starter set.
    std::vector<std::filesystem::path> library{};
    /// The id of the cache backend for worlds that have chosen none.
    std::string defaultCacheBackend = "none";
    /// The folders of editing scripts: the user's own, and then the shipped ones.
    std::vector<std::filesystem::path> scripts{};
    /// The addr2line program, which finds the lines of a crash. It may be empty.
    std::filesystem::path addressReader{};
    /// The user's home folder, in which launchers install Minecraft. It may be empty.
    std::filesystem::path home{};
    /// Maps the id of each shipped plugin whose file is not named after it to that file, without its extension.
    std::map<std::string, std::string> shippedFiles{};
    /// The shipped file, without its extension, that loads scripts.
    std::string shippedLoader{};

    /// Returns the paths of the Terrane in a folder, and those that follow from the user's environment.
    static HostPaths within(const std::filesystem::path& installed);
};

/// Returns `extra`, then the folders in TERRANE_PLUGIN_PATH, then the user's own folder and the shipped one.
std::vector<std::filesystem::path> pluginSearchPath(const HostPaths& paths,
                                                    std::vector<std::filesystem::path> extra = {});

} // namespace terrane
