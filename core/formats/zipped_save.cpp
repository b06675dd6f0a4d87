#include "formats/zipped_save.hpp"

#include "base/text.hpp"
#include "formats/zip_archive.hpp"
#include "system/cache_folder.hpp"
#include "system/file_names.hpp"
#include "system/files.hpp"

#include <terrane/random.hpp>

#include <algorithm>
#include <chrono>

namespace terrane {
namespace {

namespace fs = std::filesystem;

/// Returns the folders that have a level.dat, shortest first. Each ends in a slash, except the root, which is "".
std::vector<std::string> savesIn(const ZipArchive& zip)
{
    std::vector<std::string> folders;
    for (const ZipArchive::Entry& entry : zip.entries())
        if (const std::size_t start = entry.name.rfind('/') + 1; lowered(entry.name.substr(start)) == "level.dat")
            folders.push_back(entry.name.substr(0, start));
    std::ranges::stable_sort(folders, {}, &std::string::size);
    return folders;
}

void extract(const ZipArchive& zip, const ZipArchive::Entry& entry, const fs::path& target)
{
    fs::create_directories(target.parent_path());
    OutputFile out(target);
    zip.unpack(entry, [&](std::string_view part) { out.write(part); });
    out.finish();
    // The far view's cache is keyed by file times, so unpacking a save again must not change them.
    fs::last_write_time(target, std::chrono::clock_cast<std::chrono::file_clock>(
                                    std::chrono::system_clock::from_time_t(entry.modified)));
}

/// A server keeps its Nether and End in saves whose names start with that of its main one.
std::string mainSaveOf(const ZipArchive& zip)
{
    const std::vector<std::string> saves = savesIn(zip);
    if (saves.empty())
        throwError(ErrorCode::Unsupported, "it is a zip archive without a Minecraft save in it");
    const std::string stem = saves.front().substr(0, saves.front().size() - 1);
    if (!std::ranges::all_of(saves, [&](const std::string& save) {
            return save.starts_with(saves.front()) || save == stem + "_nether/" || save == stem + "_the_end/";
        }))
        throwError(ErrorCode::Unsupported, "it holds several saves ({}); unpack it, and open one of them",
                   joined(saves | std::views::take(4)));
    return saves.front();
}

} // namespace

bool isZippedSave(const fs::path& file)
{
    std::error_code unreachable;
    return fs::is_regular_file(file, unreachable) && attempt([&] {
                                                         return readStart(file, 4) == "PK\3\4" &&
                                                                !savesIn(ZipArchive(file)).empty();
                                                     }).value_or(false);
}

fs::path unpackSave(const fs::path& archive, const fs::path& cacheFolder)
{
    constexpr std::uint64_t maxSaveBytes = std::uint64_t{64} << 30;
    const ZipArchive zip(archive);
    const std::string prefix = mainSaveOf(zip);
    std::vector<std::pair<const ZipArchive::Entry*, fs::path>> files;
    std::uint64_t bytes = 0;
    std::uint64_t digest = 0;
    for (const ZipArchive::Entry& entry : zip.entries()) {
        if (!entry.name.starts_with(prefix))
            continue;
        const fs::path& path = files.emplace_back(&entry, entry.name.substr(prefix.size())).second;
        if (path.has_root_path() || std::ranges::contains(path, fs::path("..")))
            throwError(ErrorCode::Damaged, "its {} would lie outside the save", entry.name);
        requireAllowedNames(path);
        if (path.generic_string().starts_with("db/"))
            throwError(ErrorCode::Unsupported,
                       "it is from Bedrock Edition, and only Java Edition is read; convert it to Java Edition first");
        bytes += std::min<std::uint64_t>(entry.size, maxSaveBytes + 1);
        digest = sdk::scramble(digest + std::hash<std::string>()(entry.name) + (entry.size << 32) + entry.checksum);
    }
    if (bytes > maxSaveBytes)
        throwError(ErrorCode::TooLarge, "it unpacks to more than the limit of {} GiB; unpack it yourself",
                   maxSaveBytes >> 30);

    if (cacheFolder.empty())
        throwError(ErrorCode::Io, "there is no home folder to unpack it in; unpack it yourself");
    const fs::path parent = cacheFolder / "unpacked";
    const fs::path folder = parent / std::format("{:016x}", digest);
    if (fs::exists(folder)) {
        touchFile(folder);
        return folder;
    }
    const CacheFolder cache(parent);
    if (cache.freeBytes() < bytes)
        throwError(ErrorCode::Io, "it unpacks to {} MiB, for which {} has no room", bytes >> 20, parent.string());
    cache.add(folder.filename(), [&](const fs::path& partial) {
        for (const auto& [entry, path] : files)
            extract(zip, *entry, partial / path);
    });
    return folder;
}

} // namespace terrane
