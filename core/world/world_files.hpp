#pragma once

#include "world/assets.hpp"
#include "world/documents.hpp"

namespace terrane {

/// Returns the settings that hold a full path, by key. Every file setting that is filled in is among them.
std::map<std::string, std::string> pathSettingsIn(const Settings& settings);

/// Returns the folder or the zip archive of the Minecraft save that a recipe is based on, if any.
std::optional<std::filesystem::path> baseSaveOf(const Recipe& recipe);

/// Finds the files that a world's recipes name: an original where it can be trusted, and otherwise the world's copy.
/// It only reads. Failures throw Exception.
class WorldFiles {
public:
    WorldFiles() = default;
    WorldFiles(const std::filesystem::path& world, FileLinks links);

    /// Returns where the path in a setting leads today, if anywhere.
    std::optional<std::filesystem::path> originalOf(const std::string& path) const;
    /// Fills in the recipe's locations, apart from those that it has. A generator gets the original as long as that is
    /// the same as the asset, since it may read other files beside it.
    Recipe locate(Recipe recipe) const;
    /// If an original was saved since the world last saw it, returns the recipe with its asset and location.
    std::optional<Recipe> withSavedFiles(Recipe recipe) const;

    /// Returns a warning for each file that lies where a moved world's original would, with other content.
    std::vector<Error> unfollowedFiles(const Settings& settings) const;

    /// Returns the link for an original. `seen` is its content, if the world keeps a copy of that.
    FileLink linkTo(const std::string& path, const std::filesystem::path& original,
                    const std::optional<Asset>& seen) const;
    /// Returns the links that a copy of the world in another folder needs.
    FileLinks linksForCopyIn(const std::filesystem::path& folder) const;
    /// Returns every place that the recipe's originals may be at, including those that are missing now, and their side
    /// files.
    std::set<std::filesystem::path> placesOfOriginals(const Settings& settings) const;

private:
    std::optional<std::filesystem::path> search(const std::filesystem::path& path) const;
    /// Saves reading the file if its link shows that it is unchanged.
    std::string digestOfOriginal(const std::string& path, const std::filesystem::path& original) const;

    std::filesystem::path world_;
    FileLinks links_;
};

} // namespace terrane
