#pragma once

#include "generate/generator_type.hpp"

#include <QString>

#include <filesystem>
#include <set>

namespace terrane {

/// A library or a script as it was at one moment, so that the original can change meanwhile.
struct PluginFile {
    std::string name, bytes;
    /// Of the bytes, and of the loader's.
    std::uint64_t digest = 0;
    /// For a script, the library that loads it.
    std::shared_ptr<const PluginFile> loader;

    static Result<std::shared_ptr<const PluginFile>> read(const std::filesystem::path& path,
                                                          std::shared_ptr<const PluginFile> loader = nullptr);
};

/// One plugin of a file, with its table read according to its kind.
struct Offer {
    /// Its settings and `start` are only there for a generator.
    GeneratorType type;
    /// For a loader.
    std::string extension;
    /// Why it cannot be used.
    std::optional<Error> error;

    /// The libraries that its file links, apart from those of the program.
    std::set<std::filesystem::path> dependencies{};

    bool failed() const { return error.has_value(); }
};

/// Returns the digest of each library's bytes, or 0 for one that cannot be read.
using DependencyDigests = std::map<std::filesystem::path, std::uint64_t>;
DependencyDigests digestsOf(const std::set<std::filesystem::path>& libraries);
bool areUnchanged(const DependencyDigests& libraries);

/// Loads a private copy into this process. It unloads with the last of its plugins.
Result<std::vector<Offer>> loadHere(const PluginFile& file);

/// How the names of a process's scratch folders begin, in the folder for temporary files.
QString scratchPrefixOf(qint64 process);

/// In lower case, with its dot.
std::string extensionOf(const std::filesystem::path& file);

} // namespace terrane
