#pragma once

#include "generate/recipe.hpp"

#include <set>

namespace terrane {

/// A larger file is only linked, as a save is.
inline constexpr std::uintmax_t maxAssetBytes = std::uintmax_t{2} << 30;

/// Whether a world keeps a copy of this path: true for a file, unless it stands for a save or is too large.
bool canBeAsset(const std::filesystem::path& path);
/// Reads a file and its side files, such as a raster's header, to describe them as one. Aborts if that fails.
Asset assetOf(const std::filesystem::path& file);
/// Like `stampOf`, but a file's stamp also changes with its side files.
std::uint64_t stampWithSideFiles(const std::filesystem::path& path);
bool isAssetDigest(std::string_view text);
/// Returns the assets of its generator, and those of the generators that it remembers.
std::set<Asset> assetsIn(const Recipe& recipe);

/// The copies in a world's folder, each at `assets/DIGEST/NAME` with its side files. They are plain files, so that a
/// generator can be given one even on a full or read-only disk. Failures throw Exception.
class AssetFolder {
public:
    static constexpr std::string_view name = "assets";

    explicit AssetFolder(const std::filesystem::path& world) : folder_(std::filesystem::absolute(world / name)) {}

    std::filesystem::path pathOf(const Asset& asset) const { return folder_ / asset.digest / asset.name; }
    /// Reads the copy to check it.
    bool holds(const Asset& asset) const;
    void require(const Asset& asset) const;
    /// Copies `source` in, unless a good copy is there. Once this returns, the copy would survive a power cut.
    void keep(const Asset& asset, const std::filesystem::path& source) const;
    /// Removes the other copies, and leaves alone whatever else a user has put in the folder.
    void keepOnly(const std::set<Asset>& used) const;

private:
    std::filesystem::path folder_;
};

} // namespace terrane
