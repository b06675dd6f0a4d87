#pragma once

#include "generate/tile.hpp"
#include "landscape/guides.hpp"

#include <filesystem>
#include <map>
#include <stop_token>

namespace terrane {

/// Of the sizes and times of a file, or of those directly in a folder.
std::uint64_t stampOf(const std::filesystem::path& path);

/// What a generator declared when it started.
struct Declarations {
    BlockLooks looks;
    /// Never empty.
    std::vector<Biome> biomes;
    /// In metres. Nothing if it does not follow guides.
    std::optional<int> guideReach;
    std::optional<Area> bounds;
    /// Each file or folder, with `stampOf` as it was then.
    std::map<std::filesystem::path, std::uint64_t> watched;
    bool fingerprints = false;
    /// What it told the user while it started.
    std::vector<std::string> warnings;
};

/// A generator plugin with a recipe, in this process or another. Any thread.
/// An error continues "the generator so-and-so".
class GeneratorInstance {
public:
    GeneratorInstance() = default;
    GeneratorInstance(const GeneratorInstance&) = delete;
    GeneratorInstance& operator=(const GeneratorInstance&) = delete;
    virtual ~GeneratorInstance() = default;

    virtual const Declarations& declarations() const = 0;
    virtual bool hasLand() const { return true; }
    /// After a stop, it may be incomplete or fail.
    virtual Result<Tile> tile(const TileRequest& request, const Guides& guides, const std::stop_token& stop) const = 0;
    /// Unchecked.
    virtual Result<TerraneSpawn> spawn() const = 0;
    /// Only if it declared that it can.
    virtual Result<std::uint64_t> fingerprint(const Area& area) const = 0;
};

/// `task` is like "the tile at 0,0".
inline Error failureOn(std::string_view task, std::string_view cause)
{
    return {std::format("failed on {}: {}", task, cause)};
}

inline constexpr std::string_view spawnTask = "its spawn";

} // namespace terrane
