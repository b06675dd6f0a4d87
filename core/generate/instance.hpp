#pragma once

#include "landscape/guides.hpp"
#include "landscape/tile.hpp"

#include <filesystem>
#include <map>
#include <stop_token>

namespace terrane {

/// Hashes the size and time of a file, or of the files directly in a folder.
std::uint64_t stampOf(const std::filesystem::path& path);

/// A file or folder that a generator depends on.
struct Watch {
    /// Whether it covers the folders below a folder too.
    bool isTree = false;
    /// Whether its content is in `Declarations::dataDigest`.
    bool isData = false;
    /// This is what `stampNow` gave when the generator started.
    std::uint64_t stamp = 0;

    bool operator==(const Watch&) const = default;
    /// Hashes the sizes and times of the files.
    std::uint64_t stampNow(const std::filesystem::path& path) const;
};

/// Something that a generator works out for each column, and lets people look at.
struct NamedField {
    std::string name;
    /// These are equal if the generator gave no range.
    float low = 0, high = 0;
};

/// What a generator declared when it started.
struct Declarations {
    BlockLooks looks;
    /// There is always at least one.
    std::vector<Biome> biomes;
    /// The reach is in metres. A generator that does not follow guides has none.
    std::optional<int> guideReach;
    std::optional<Area> bounds;
    std::map<std::filesystem::path, Watch> watched;
    /// Hashes the content of the files that the host read from the plugin's folder, and the game's data that the
    /// generator declared. It is 0 if there are none.
    std::uint64_t dataDigest = 0;
    /// The data version of the game whose land it makes.
    std::optional<int> gameVersion;
    /// How many metres the far view's ground may be from the true one.
    std::optional<int> farTolerance;
    std::optional<HeightRange> proposedHeight;
    /// A field's number is its place here, from 1.
    std::vector<NamedField> fields;
    bool hasFingerprints = false;
    std::vector<std::string> warnings;
};

/// A generator plugin with a recipe, in this process or another. Any thread may use it.
/// Error messages omit their subject; the caller prefixes the generator's id.
class GeneratorInstance {
public:
    GeneratorInstance() = default;
    GeneratorInstance(const GeneratorInstance&) = delete;
    GeneratorInstance& operator=(const GeneratorInstance&) = delete;
    virtual ~GeneratorInstance() = default;

    virtual const Declarations& declarations() const = 0;
    virtual bool hasLand() const { return true; }
    /// After a stop request, the tile may be incomplete or fail.
    virtual Result<Tile> tile(const TileRequest& request, const Guides& guides, const std::stop_token& stop) const = 0;
    /// Returns the plugin's answer without validating it.
    virtual Result<TerraneSpawn> spawn() const = 0;
    /// Requires `Declarations::hasFingerprints`.
    virtual Result<std::uint64_t> fingerprint(const Area& area) const = 0;
};

/// `task` is like "the tile at 0,0".
inline Error failureOn(std::string_view task, const Error& cause)
{
    return {cause.code, std::format("failed on {}: {}", task, cause.message)};
}

inline constexpr std::string_view spawnTask = "its spawn";

} // namespace terrane
