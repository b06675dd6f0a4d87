#include "world/world_files.hpp"

#include "base/text.hpp"
#include "formats/images/side_files.hpp"
#include "formats/save_folder.hpp"
#include "system/file_names.hpp"
#include "system/files.hpp"
#include "world/spare_packs.hpp"

#include <ranges>

namespace terrane {
namespace {

namespace fs = std::filesystem;

/// A symbolic link in the last component is kept, since its owner may point it at another file.
fs::path relativeTo(const fs::path& folder, const fs::path& path)
{
    const fs::path real = realPath(fullPath(path).parent_path()) / fullPath(path).filename();
    const fs::path relative = real.lexically_relative(folder);
    return relative.empty() ? real : relative; // It is on another drive.
}

std::vector<std::string> pathsIn(const SettingValue& value)
{
    const auto* text = std::get_if<std::string>(&value);
    if (text == nullptr || !isAbsoluteAnywhere(*text))
        return {};
    // One file's name may hold a line break.
    const std::vector<std::string> lines = pathsInList(*text);
    return std::ranges::all_of(lines, isAbsoluteAnywhere) ? lines : std::vector{*text};
}

/// Returns the world's copy of a data pack, if it has one.
std::optional<fs::path> spareOf(const fs::path& world, const std::string& path)
{
    const fs::path spare = world.empty() ? fs::path() : SparePacks(world).pathOf(path);
    return isPresent(spare) ? std::optional(spare) : std::nullopt;
}

} // namespace

std::multimap<std::string, std::string> pathSettingsIn(const Settings& settings)
{
    std::multimap<std::string, std::string> paths;
    for (const auto& [key, value] : settings)
        for (const std::string& path : pathsIn(value))
            paths.emplace(key, path);
    return paths;
}

WorldFiles::WorldFiles(const fs::path& world, FileLinks links) : world_(realPath(world)), links_(std::move(links)) {}

std::optional<fs::path> WorldFiles::originalOf(const std::string& path) const
{
    const auto found = links_.find(path);
    if (found == links_.end())
        return isPresent(path) ? fs::path(path) : search(path);
    const FileLink& link = found->second;
    fs::path nearby = fullPath(world_ / link.relative);
    if (link.world == world_ && isPresent(link.original))
        return link.original;
    if (isWithin(nearby, world_) && isPresent(nearby))
        return nearby;
    // Once the world has moved, only its content shows that a file is the original and not someone else's.
    for (const fs::path& candidate :
         link.seen.empty() ? std::vector<fs::path>{link.original, nearby, path} : std::vector{nearby, link.original})
        if (isPresent(candidate) && (link.seen.empty() || digestOfOriginal(path, candidate) == link.seen))
            return candidate;
    return std::nullopt;
}

/// Format 1 has no links, so this looks for a file inside the world's folder, and for a save beside it.
std::optional<fs::path> WorldFiles::search(const fs::path& path) const
{
    fs::path tail;
    for (fs::path rest = fullPath(path); !world_.empty() && rest.has_relative_path(); rest = rest.parent_path()) {
        tail = tail.empty() ? rest.filename() : rest.filename() / tail;
        if (isPresent(world_ / tail))
            return world_ / tail;
        if (fs::path beside = world_.parent_path() / tail;
            isPresent(beside) && SaveFolder::resembles(beside) && tail != "level.dat")
            return beside;
    }
    return std::nullopt;
}

std::string WorldFiles::digestOfOriginal(const std::string& path, const fs::path& original) const
{
    if (const auto link = links_.find(path);
        link != links_.end() && link->second.original == original && link->second.stamp == stampWithSideFiles(original))
        return link->second.seen;
    return attempt([&] { return assetOf(original).digest; }).value_or("");
}

Recipe WorldFiles::locate(Recipe recipe) const
{
    for (const auto& [key, path] : pathSettingsIn(recipe.settings)) {
        if (recipe.locations.contains(key))
            continue;
        if (const std::vector<std::string> list = pathsIn(recipe.settings.at(key)); list.size() > 1) {
            const auto placeOf = [this](const std::string& pack) {
                return originalOf(pack).or_else([&] { return spareOf(world_, pack); }).value_or(pack).string();
            };
            recipe.locations[key] = joined(list | std::views::transform(placeOf), "\n");
            continue;
        }
        if (const auto link = links_.find(path); link != links_.end())
            if (const std::optional<Asset>& fallback = link->second.fallback)
                recipe.assets.emplace(key, *fallback);
        const std::optional<fs::path> original = originalOf(path);
        const auto asset = recipe.assets.find(key);
        if (original && (asset == recipe.assets.end() || digestOfOriginal(path, *original) == asset->second.digest)) {
            recipe.locations[key] = *original;
        } else if (asset != recipe.assets.end()) {
            AssetFolder(world_).require(asset->second);
            recipe.locations[key] = AssetFolder(world_).pathOf(asset->second);
        } else if (const std::optional<fs::path> spare = spareOf(world_, path)) {
            recipe.locations[key] = *spare;
        }
    }
    return recipe;
}

std::optional<Recipe> WorldFiles::withSavedFiles(Recipe recipe) const
{
    for (const auto& [key, path] : pathSettingsIn(recipe.settings)) {
        const auto link = links_.find(path);
        const auto original = link == links_.end() || link->second.seen.empty() ? std::nullopt : originalOf(path);
        if (!original || digestOfOriginal(path, *original) == link->second.seen)
            continue;
        if (const Result<Asset> saved = attempt([&] { return assetOf(*original); })) {
            recipe.assets[key] = *saved;
            recipe.locations[key] = *original;
        }
    }
    return recipe.locations.empty() ? std::nullopt : std::optional(std::move(recipe));
}

std::vector<std::string> WorldFiles::unfollowedFiles(const Settings& settings) const
{
    std::vector<std::string> warnings;
    for (const auto& [key, path] : pathSettingsIn(settings)) {
        const auto link = links_.find(path);
        if (spareOf(world_, path) && !originalOf(path))
            warnings.push_back(std::format("the pack {} is gone, so the world's copy of it is used, which may lack "
                                           "your latest changes; put it back, or "
                                           "choose it again for the setting {}",
                                           path, key));
        if (link == links_.end() || originalOf(path))
            continue;
        const std::array places{fullPath(world_ / link->second.relative), link->second.original};
        if (const auto* other = std::ranges::find_if(places, isPresent); other != places.end())
            warnings.push_back(std::format("{} differs from the world's copy, which is used since the world has been "
                                           "moved or copied; to use the file, choose it again for the setting {}",
                                           other->string(), key));
    }
    return warnings;
}

FileLink WorldFiles::linkTo(const std::string& path, const fs::path& original, const std::optional<Asset>& seen) const
{
    FileLink link{original, relativeTo(world_, original), world_};
    if (const auto earlier = links_.find(path); earlier != links_.end())
        link.fallback = earlier->second.fallback;
    if (seen) {
        link.seen = seen->digest;
        // The stamp stands in for the digest, so it is taken first and kept only if the digest still matches.
        const std::uint64_t stamp = stampWithSideFiles(original);
        link.stamp = digestOfOriginal(path, original) == link.seen ? stamp : 0;
    }
    return link;
}

FileLinks WorldFiles::linksForCopyIn(const fs::path& folder) const
{
    FileLinks links = links_;
    for (auto& [path, link] : links) {
        link.original = originalOf(path).value_or(link.original);
        link.relative = relativeTo(realPath(folder), link.original);
        link.world.clear(); // A copy must not follow later changes to the original.
    }
    return links;
}

std::set<fs::path> WorldFiles::pathsOfOriginals(const Settings& settings) const
{
    std::set<fs::path> places;
    for (const std::string& path : pathSettingsIn(settings) | std::views::values) {
        const fs::path original = originalOf(path).value_or(path);
        places.insert({path, original});
        if (canBeAsset(original))
            places.insert_range(sideFilesOf(original) | std::views::values);
        if (const auto link = links_.find(path); link != links_.end())
            places.insert({link->second.original, fullPath(world_ / link->second.relative)});
    }
    return places;
}

} // namespace terrane
