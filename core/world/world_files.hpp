#pragma once

#include "world/assets.hpp"
#include "world/documents.hpp"

namespace terrane {

/// Returns the full paths that settings hold, by key: that of every file setting, and those of a list in their order.
std::multimap<std::string, std::string> pathSettingsIn(const Settings& settings);

/// Finds the files that a world's recipes name: an original where it can be trusted, and otherwise the world's copy.
/// It only reads. Failures throw Exception.
class WorldFiles {
public:
    WorldFiles() = default;
    WorldFiles(const std::filesystem::path& world, FileLinks links);

    /// Returns where the file that a setting names is now, if it can be found.
    std::optional<std::filesystem::path> originalOf(const std::string& path) const;
    /// Fills in the recipe's missing locations. A generator gets the original while that equals the asset, since it may
    /// read other files beside it.
    Recipe locate(Recipe recipe) const;
    /// If an original has changed since the world last saw it, returns the recipe with the new asset and location.
    std::optional<Recipe> withSavedFiles(Recipe recipe) const;

    /// Returns a warning for each file that is where a moved world expects an original, but has other content.
    std::vector<std::string> unfollowedFiles(const Settings& settings) const;

    /// `seen` is the original's content, if the world keeps a copy of it.
    FileLink linkTo(const std::string& path, const std::filesystem::path& original,
                    const std::optional<Asset>& seen) const;
    /// Returns the links that a copy of the world in another folder needs.
    FileLinks linksForCopyIn(const std::filesystem::path& folder) const;
    /// Returns every path that the originals and their side files may have, even if nothing is there now.
    std::set<std::filesystem::path> pathsOfOriginals(const Settings& settings) const;

private:
    std::optional<std::filesystem::path> search(const std::filesystem::path& path) const;
    /// Skips reading the file if its link shows that it is unchanged.
    std::string digestOfOriginal(const std::string& path, const std::filesystem::path& original) const;

    std::filesystem::path world_;
    FileLinks links_;
};

} // namespace terrane
