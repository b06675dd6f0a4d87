#include "world/assets.hpp"

#include "formats/bytes.hpp"
#include "formats/images/side_files.hpp"
#include "formats/save_folder.hpp"
#include "generate/instance.hpp"
#include "system/file_names.hpp"
#include "system/files.hpp"

#include <xxhash.h>

#include <fstream>
#include <ranges>

namespace terrane {
namespace {

/// Returns the number of bytes.
std::int64_t hashFile(const std::filesystem::path& file, XXH3_state_t* hash)
{
    std::ifstream in = openToRead(file);
    std::int64_t bytes = 0;
    for (std::string block(std::size_t{1} << 18, '\0'); in.read(block.data(), std::ssize(block)).gcount() > 0;) {
        XXH3_128bits_update(hash, block.data(), static_cast<std::size_t>(in.gcount()));
        bytes += in.gcount();
    }
    if (!in.eof())
        throwError(ErrorCode::Io, "cannot read {}: {}", file.string(), std::generic_category().message(errno));
    return bytes;
}

std::string textOfDigest(XXH128_hash_t digest)
{
    return std::format("{:016x}{:016x}", digest.high64, digest.low64);
}

Asset describeFiles(const std::filesystem::path& file, const SideFiles& sideFiles)
{
    const std::unique_ptr<XXH3_state_t, decltype(&XXH3_freeState)> hash(XXH3_createState(), XXH3_freeState);
    XXH3_128bits_reset(hash.get());
    std::int64_t bytes = hashFile(file, hash.get());
    for (const auto& [kind, side] : sideFiles) {
        const std::string heading = std::format("\n{} {}\n", std::to_underlying(kind), bytes);
        XXH3_128bits_update(hash.get(), heading.data(), heading.size());
        bytes += hashFile(side, hash.get());
    }
    return {textOfDigest(XXH3_128bits_digest(hash.get())), portableName(file.filename().string()), bytes};
}

} // namespace

bool canBeAsset(const std::filesystem::path& path)
{
    std::error_code error;
    return std::filesystem::file_size(path, error) <= maxAssetBytes && !error && !SaveFolder::resembles(path);
}

Asset assetOf(const std::filesystem::path& file)
{
    if (!canBeAsset(file))
        throwError(ErrorCode::NotFound, "{} is missing, or is no ordinary file", file.string());
    return describeFiles(file, sideFilesOf(file));
}

std::uint64_t stampWithSideFiles(const std::filesystem::path& path)
{
    std::uint64_t stamp = stampOf(path);
    if (std::error_code unreachable; is_regular_file(path, unreachable))
        for (const std::filesystem::path& side : sideFilesOf(path) | std::views::values)
            stamp += stampOf(side);
    return stamp;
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
    return attempt([&] { return assetOf(pathOf(asset)).digest == asset.digest; }).value_or(false);
}

void AssetFolder::require(const Asset& asset) const
{
    if (!holds(asset))
        throwError(ErrorCode::Damaged,
                   "the world's copy of {} is {} ({}); put it back from a backup, or choose the file again", asset.name,
                   exists(pathOf(asset)) ? "damaged" : "missing", pathOf(asset).string());
}

void AssetFolder::keep(const Asset& asset, const std::filesystem::path& source) const
{
    if (holds(asset))
        return;
    const std::filesystem::path copy = pathOf(asset);
    const auto partialOf = [&](int number) { return copy.parent_path() / std::format(".partial{}", number); };
    const SideFiles sideFiles = sideFilesOf(source);
    SideFiles partialSideFiles;
    std::error_code error;
    const auto copyTo = [&](const std::filesystem::path& from, const std::filesystem::path& to) {
        if (!error)
            std::filesystem::remove(to, error);
        if (!error)
            std::filesystem::copy_file(from, to, error);
    };
    std::filesystem::create_directories(copy.parent_path(), error);
    copyTo(source, partialOf(0));
    for (const auto& [kind, side] : sideFiles)
        copyTo(side, partialSideFiles[kind] = partialOf(std::to_underlying(kind)));
    if (error || describeFiles(partialOf(0), partialSideFiles).digest != asset.digest) {
        std::error_code ignored;
        std::filesystem::remove(partialOf(0), ignored);
        for (const std::filesystem::path& partial : partialSideFiles | std::views::values)
            std::filesystem::remove(partial, ignored);
        throwError(ErrorCode::Io, "cannot copy {} into the world: {}", source.string(),
                   error ? error.message() : "it changed meanwhile, or is damaged");
    }
    const auto commit = [](const std::filesystem::path& partial, const std::filesystem::path& target) {
        syncToDisk(partial);
        renameFile(partial, target);
    };
    for (const auto& [kind, stray] : sideFilesOf(copy))
        if (!sideFiles.contains(kind))
            std::filesystem::remove(stray);
    for (const auto& [kind, partial] : partialSideFiles)
        commit(partial, preferredSideFileOf(copy, kind));
    commit(partialOf(0), copy);
    for (const std::filesystem::path& folder : {copy.parent_path(), folder_, folder_.parent_path()})
        syncToDisk(folder);
}

Asset AssetFolder::keep(std::string_view fileName, std::string_view bytes) const
{
    const Asset asset{textOfDigest(XXH3_128bits(bytes.data(), bytes.size())), portableName(fileName),
                      std::ssize(bytes)};
    if (!holds(asset)) {
        const std::filesystem::path source = pathOf(asset).parent_path() / ".source";
        create_directories(source.parent_path());
        writeFile(source, bytes);
        keep(asset, source);
        remove(source);
    }
    return asset;
}

void AssetFolder::keepOnly(const std::set<Asset>& used) const
{
    const std::set digests(std::from_range, used | std::views::transform(&Asset::digest));
    bool removedAny = false;
    for (const std::filesystem::path& entry : listFolder(folder_).value_or(std::set<std::filesystem::path>()))
        if (const std::string digest = entry.filename().string(); isAssetDigest(digest) && !digests.contains(digest)) {
            removeAll(entry);
            removedAny = true;
        }
    if (std::error_code notEmpty; removedAny && !isLink(folder_))
        std::filesystem::remove(folder_, notEmpty);
}

} // namespace terrane
