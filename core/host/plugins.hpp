#pragma once

#include "generate/generator_type.hpp"
#include "host/helper.hpp"
#include "host/paths.hpp"
#include "lod/cache_choice.hpp"

namespace terrane {

struct PluginFile;

/// One plugin that was found, or one file or folder that should have held some.
struct PluginRecord {
    std::string id, kind, name;
    /// The version is 0 if there is no plugin.
    std::uint32_t version = 0;
    std::filesystem::path path;
    std::optional<Error> error;
    /// With an error, this means that the file's last good build stays in use.
    bool usable = false;

    bool operator==(const PluginRecord&) const = default;
};

/// What is installed at one moment. A copy keeps those builds loaded.
struct Plugins {
    GeneratorCatalogue generators;
    CacheBackends cacheBackends;
    std::vector<PluginRecord> records = {};
    HostPaths paths = {};
    /// The folders that the plugins were looked for in.
    std::vector<std::filesystem::path> folders = {};
    /// Maps the extensions of scripts to the libraries that load them.
    std::map<std::string, std::shared_ptr<const PluginFile>> loaders = {};
    HelperLimits limits = {};
};

} // namespace terrane
