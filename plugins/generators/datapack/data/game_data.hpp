#pragma once

#include "datapack/data/json.hpp"

#include <boost/unordered/unordered_flat_map.hpp>

#include <deque>
#include <map>
#include <set>

namespace terrane::worldgen {

/// The data versions at which the land's data changes its form.
namespace since {
inline constexpr int java1194 = 3337, java120 = 3463, singularTags = 3946, java1214 = 4189, java1215 = 4325,
                     doubleSineIndex = 4660, java262 = 4880, java263 = 4990;
} // namespace since

/// The `data` folders of the game and of its packs, of which later ones cover earlier ones. Files are read when they
/// are first asked for. One thread at a time may use it.
class GameData {
public:
    using Names = std::set<std::string, std::less<>>;

    GameData(const std::filesystem::path& game, std::span<const std::filesystem::path> packs, Warn warn);

    int dataVersion() const { return dataVersion_; }
    /// Covers the release and the content of each file that has been read, but not its spacing or comments.
    std::uint64_t digest() const { return digest_; }
    /// Says something once.
    void warn(const std::string& message);

    /// Warns of the packs' broken files that nothing has asked for, since the game reads them all.
    void reviewUnusedFiles();

    /// A registry is a folder such as "worldgen/noise". An id has its namespace.
    std::optional<Json> find(std::string_view registry, std::string_view id);
    /// Returns the file that a text names, and any other value as it is.
    Json resolve(std::string_view registry, const Json& reference);
    /// Returns a file that the game always has.
    Json require(std::string_view registry, std::string_view id);
    /// Returns a registry's ids, sorted.
    std::vector<std::string> ids(std::string_view registry) const;
    /// Reads JSON from elsewhere as if it were one more file.
    Json adopt(std::string label, std::string text);

    /// Returns the ids that an id, a "#tag" or a list of those stands for, in their order. The registry of a block's
    /// tag is "block", and a fluid's is "fluid", in every release.
    std::vector<std::string> members(std::string_view registry, const Json& set);
    /// Returns nothing if no pack has the tag.
    const std::vector<std::string>* tag(std::string_view registry, std::string_view id);

private:
    struct Location {
        std::size_t pack, file;
    };

    void add(const std::filesystem::path& path, bool isGame);
    void readVersion(const Pack& game);
    Json load(Location location);
    Json keep(PackFile file, std::string_view name);
    const std::vector<Location>* locate(std::string_view registry, std::string_view id) const;

    Warn warn_;
    Names warnings_;
    int dataVersion_ = 0;
    int packFormat_ = 0;
    std::uint64_t digest_ = 0;
    std::vector<Pack> packs_;
    /// The keys start at a namespace. A tag is made of all its files, and anything else is the last one.
    boost::unordered_flat_map<std::string, std::vector<Location>> files_;
    std::deque<Document> documents_;
    std::map<std::pair<std::size_t, std::size_t>, Json> loaded_;
    std::map<std::string, std::vector<std::string>, std::less<>> tags_;
    Nesting nesting_;
};

} // namespace terrane::worldgen
