#pragma once

#include "generate/generator_type.hpp"
#include "host/script_modules.hpp"

#include <filesystem>
#include <set>

namespace terrane {

/// A library or a script as it was at one moment, so that the original can change meanwhile.
struct PluginFile {
    std::string name, bytes;
    /// The hash of the bytes, and of the modules' and the loader's.
    std::uint64_t digest = 0;
    /// For a script, this is the library that loads it.
    std::shared_ptr<const PluginFile> loader;
    /// The folder that it really lies in, with its data and the libraries that ship beside it.
    std::filesystem::path folder{};
    ScriptModules modules{};

    /// Hashes what its author wrote, which is all but the loader.
    std::uint64_t sourceDigest() const;
    /// Returns about how many bytes it takes to send.
    std::size_t size() const;

    static Result<std::shared_ptr<const PluginFile>> read(const std::filesystem::path& path,
                                                          std::shared_ptr<const PluginFile> loader = nullptr);
};

/// One plugin of a file, with its table read according to its kind.
struct PluginDescriptor {
    /// Only a generator has the type's settings and `start`.
    GeneratorType type;
    /// For a loader, this is the extension of the files that it loads.
    std::string extension;
    /// Why the plugin cannot be used.
    std::optional<Error> error;
    /// The libraries that the plugin's file links, apart from those of the program.
    std::set<std::filesystem::path> dependencies{};

    bool failed() const { return error.has_value(); }
};

using DependencyDigests = std::map<std::filesystem::path, std::uint64_t>;
/// Returns the digest of each library's bytes, or 0 for a library that cannot be read.
DependencyDigests digestsOf(const std::set<std::filesystem::path>& libraries);
bool areUnchanged(const DependencyDigests& libraries);

/// Loads a private copy of a file into this process. The copy unloads with the last of its plugins. Throws on failure.
std::vector<PluginDescriptor> loadInProcess(const PluginFile& file);

/// Has a private copy of a script's loader run it as an editing script. Throws if it fails.
void runEditingScript(const PluginFile& file, TerraneEditor& editor);

/// Returns a file's extension in lower case, with its dot.
std::string extensionOf(const std::filesystem::path& file);

} // namespace terrane
