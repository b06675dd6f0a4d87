#pragma once

#include "settings/asset.hpp"
#include "settings/settings.hpp"
#include "voxel/space.hpp"

#include <filesystem>

namespace terrane {

/// What a world remembers of a generator that it has left.
struct SavedSettings {
    Settings settings;
    Assets assets;

    bool operator==(const SavedSettings&) const = default;
};

/// All that decides the terrain under a world's edits.
struct Recipe {
    std::string generator;
    std::uint32_t version = 1;
    std::int64_t seed = 0;
    Settings settings;
    HeightRange height;
    /// The content that its file settings stand for.
    Assets assets{};
    /// The settings of earlier generators, by id, so that changing back to a generator restores them.
    std::map<std::string, SavedSettings, std::less<>> others{};
    /// Where each file setting's content can be read now, by its key; a list of packs has a line for each. This is
    /// never stored; `WorldFiles` fills it in.
    std::map<std::string, std::filesystem::path, std::less<>> locations{};

    bool operator==(const Recipe&) const = default;
    /// Returns a file setting's location, or without one the path that it names.
    std::filesystem::path fileOf(std::string_view key) const;
};

/// A whole number stands for itself. Other text is hashed to 48 bits, which JSON readers keep exactly.
std::int64_t seedFromText(std::string_view text);
/// A whole number that fits 64 bits stands for itself. Other text gives Java's hash of it, as in the game.
std::int64_t minecraftSeedFromText(std::string_view text);
std::int64_t randomSeed();

} // namespace terrane
