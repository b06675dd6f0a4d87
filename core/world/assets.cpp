#include "world/assets.hpp"

#include "base/system.hpp"
#include "formats/save_folder.hpp"

#include <xxhash.h>

#include <fstream>
#include <ranges>

namespace terrane {

bool canBeAsset(const std::filesystem::path& path)
{
    std::error_code error;
    return std::filesystem::file_size(path, error) <= maxAssetBytes && !error && !SaveFolder::resembles(path);
}

Asset assetOf(const std::filesystem::path& file)
{
    if (!canBeAsset(file))
        abortWith("{} is missing, or is no ordinary file", file.string());
    const std::unique_ptr<XXH3_state_t, decltype(&XXH3_freeState)> hash(XXH3_createState(), XXH3_freeState);
    XXH3_128bits_reset(hash.get());
    std::ifstream in(file, std::ios::binary);
    std::int64_t bytes = 0;
    for (std::string block(std::size_t{1} << 18, '\0'); in.read(block.data(), std::ssize(block)).gcount() > 0;) {
        XXH3_128bits_update(hash.get(), block.data(), static_cast<std::size_t>(in.gcount()));
        bytes += in.gcount();
    }
    if (!in.eof())
        abortWith("cannot read {}: {}", file.string(), std::generic_category().message(errno));
    const XXH128_hash_t digest = XXH3_128bits_digest(hash.get());
    return {std::format("{:016x}{:016x}", digest.high64, digest.low64), file.filename().string(), bytes};
}

bool isAssetDigest(std::string_view text)
{
    return text.size() == 32 && text.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

std::set<Asset> assetsIn(const Recipe& recipe)
{
    std::set assets(std::from_range, recipe.assets | std::views::values);
    for (const SavedSettings& saved : recipe.others | std::views::values)
        assets.insert_range(saved.assets | std::views::values);
    return assets;
}

bool AssetFolder::holds(const Asset& asset) const
{
    return attempt([&] { return assetOf(pathOf(asset)) == asset; }).value_or(false);
}

void AssetFolder::require(const Asset& asset) const
{
    if (!holds(asset))
        abortWith("the world's copy of {} is {} ({}); put it back from a backup, or choose the file again", asset.name,
                  exists(pathOf(asset)) ? "damaged" : "missing", pathOf(asset).string());
}

void AssetFolder::keep(const Asset& asset, const std::filesystem::path& source) const
{
    if (holds(asset))
        return;
    const std::filesystem::path copy = pathOf(asset);
    const std::filesystem::path partial = copy.parent_path() / ".partial";
    std::error_code error;
    std::filesystem::create_directories(copy.parent_path(), error);
    if (!error)
        std::filesystem::remove(partial, error);
    if (!error)
        std::filesystem::copy_file(source, partial, error);
    if (error || assetOf(partial).digest != asset.digest) {
        std::error_code ignored;
        std::filesystem::remove(partial, ignored);
        abortWith("cannot copy {} into the world: {}", source.string(),
                  error ? error.message() : "it changed meanwhile, or is damaged");
    }
    syncToDisk(partial);
    std::filesystem::rename(partial, copy);
    for (const std::filesystem::path& folder : {copy.parent_path(), folder_, folder_.parent_path()})
        syncToDisk(folder);
}

void AssetFolder::keepOnly(const std::set<Asset>& used) const
{
    const std::set digests(std::from_range, used | std::views::transform(&Asset::digest));
    bool removedAny = false;
    for (const std::filesystem::path& entry : listFolder(folder_).value_or(std::set<std::filesystem::path>()))
        if (const std::string digest = entry.filename(); isAssetDigest(digest) && !digests.contains(digest))
            removedAny = std::filesystem::remove_all(entry) > 0;
    if (std::error_code notEmpty; removedAny && !is_symlink(folder_))
        std::filesystem::remove(folder_, notEmpty);
}

} // namespace terrane
