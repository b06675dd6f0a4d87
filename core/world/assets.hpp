#pragma once

#include "generate/recipe.hpp"
#include "system/files.hpp"

#include <set>

namespace terrane {

/// A larger file is linked instead of copied, like a Minecraft save.
inline constexpr std::uintmax_t maxAssetBytes = std::uintmax_t{2} << 30;

/// Returns true for a file that is neither too large nor a Minecraft save.
bool canBeAsset(const std::filesystem::path& path);
/// Hashes a file together with its side files, such as a raster's header. Throws if one is unreadable.
Asset assetOf(const std::filesystem::path& file);
/// Works like `stampOf`, but also covers the file's side files.
std::uint64_t stampWithSideFiles(const std::filesystem::path& path);
bool isAssetDigest(std::string_view text);
/// Includes the assets of the other generators whose settings the recipe remembers.
std::set<Asset> assetsIn(const Recipe& recipe);

/// Manages a world's copies of input files, each at `assets/DIGEST/NAME` with its side files. They are plain files, so
/// a generator can read them even on a full or read-only disk. Failures throw Exception.
class AssetFolder {
public:
    static constexpr std::string_view name = "assets";

    explicit AssetFolder(const std::filesystem::path& world) : folder_(absolutePath(world / name)) {}

    std::filesystem::path pathOf(const Asset& asset) const { return folder_ / asset.digest / asset.name; }
    /// Reads the whole copy to check its digest.
    bool holds(const Asset& asset) const;
    void require(const Asset& asset) const;
    /// Copies `source` in, unless a good copy is there. Once this returns, the copy would survive a power cut.
    void keep(const Asset& asset, const std::filesystem::path& source) const;
    /// Keeps a file that is made of these bytes.
    Asset keep(std::string_view fileName, std::string_view bytes) const;
    /// Removes unused copies, but not other files that a user has put in the folder.
    void keepOnly(const std::set<Asset>& used) const;

private:
    std::filesystem::path folder_;
};

} // namespace terrane
