#pragma once

#include "formats/pack.hpp"

#include <boost/unordered/unordered_flat_map.hpp>

#include <set>

namespace terrane {

/// The files of a game jar, resource packs and mod jars, of which later ones cover earlier ones. Each is a zip or a
/// folder. One thread at a time may use it.
class PackStack {
public:
    /// A pack that cannot be opened is left out, and listed in `failures`.
    explicit PackStack(std::span<const std::filesystem::path> packs);

    std::span<const Error> failures() const { return failures_; }
    /// Returns whether some pack has the game's own block states and models.
    bool hasGame() const;
    /// Returns the path of a resource such as `mod:block/gear`, below a folder such as `models`.
    static std::string pathOf(std::string_view id, std::string_view folder, std::string_view ending);
    bool has(const std::string& path) const { return files_.contains(path); }
    /// Returns whether some pack has block states in a namespace.
    bool hasNamespace(std::string_view name) const { return namespaces_.contains(name); }
    /// Returns nothing if no pack has the file. Throws if it cannot be read.
    std::optional<PackFile> read(const std::string& path) const;
    /// Returns the paths of all block states, models and textures, in no order.
    std::vector<std::string> paths() const;

private:
    struct Location {
        std::size_t pack, file;
    };

    void add(const std::filesystem::path& path);

    std::vector<Pack> packs_;
    /// The keys are in lower case, and start at a namespace.
    boost::unordered_flat_map<std::string, Location> files_;
    std::set<std::string, std::less<>> namespaces_;
    std::vector<Error> failures_;
    /// The game's resource pack format chooses a pack's overlays.
    std::optional<double> format_;
};

} // namespace terrane
