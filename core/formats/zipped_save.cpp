#include "formats/zipped_save.hpp"

#include "base/text.hpp"
#include "formats/bytes.hpp"

#include <terrane/random.hpp>

#include <zip.h>

#include <algorithm>
#include <chrono>
#include <memory>
#include <random>

namespace terrane {
namespace {

namespace fs = std::filesystem;

class ZipArchive {
public:
    struct Entry {
        std::string name;
        zip_stat_t status;
    };

    explicit ZipArchive(const fs::path& file) : archive_(zip_open(file.c_str(), ZIP_RDONLY, nullptr), zip_discard)
    {
        constexpr zip_int64_t maxEntries = 1'000'000;
        if (!archive_)
            throwError(ErrorCode::Damaged, "it is a zip archive that is cut short or damaged");
        const zip_int64_t count = zip_get_num_entries(archive_.get(), 0);
        if (count > maxEntries)
            throwError(ErrorCode::TooLarge, "it holds more than the limit of {} files", maxEntries);
        for (zip_uint64_t index = 0; std::cmp_less(index, count); ++index) {
            Entry entry{};
            if (zip_stat_index(archive_.get(), index, 0, &entry.status) != 0)
                continue;
            entry.name = entry.status.name;
            // Some of Windows' tools write their own separator.
            std::ranges::replace(entry.name, '\\', '/');
            if (!entry.name.ends_with('/') && !entry.name.starts_with("__MACOSX/"))
                entries_.push_back(std::move(entry));
        }
    }

    std::span<const Entry> entries() const { return entries_; }

    /// Returns the folders that have a level.dat, shortest first. Each ends in a slash, except the root, which is "".
    std::vector<std::string> saves() const
    {
        std::vector<std::string> folders;
        for (const Entry& entry : entries_)
            if (const std::size_t start = entry.name.rfind('/') + 1; lowered(entry.name.substr(start)) == "level.dat")
                folders.push_back(entry.name.substr(0, start));
        std::ranges::stable_sort(folders, {}, &std::string::size);
        return folders;
    }

    void extract(const Entry& entry, const fs::path& target) const
    {
        const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> in(
            zip_fopen_index(archive_.get(), entry.status.index, 0), zip_fclose);
        if (!in)
            throwError(ErrorCode::Damaged, "its {} cannot be unpacked: {}", entry.name, zip_strerror(archive_.get()));
        fs::create_directories(target.parent_path());
        OutputFile out(target);
        std::string part(std::size_t{1} << 16, '\0');
        while (const zip_int64_t size = zip_fread(in.get(), part.data(), part.size())) {
            if (size < 0 || out.position() + static_cast<std::uint64_t>(size) > entry.status.size)
                throwError(ErrorCode::Damaged, "its {} is cut short or damaged", entry.name);
            out.write(std::string_view(part).substr(0, static_cast<std::size_t>(size)));
        }
        out.finish();
        // The far view's cache is keyed by file times, so unpacking a save again must not change them.
        fs::last_write_time(target, std::chrono::clock_cast<std::chrono::file_clock>(
                                        std::chrono::system_clock::from_time_t(entry.status.mtime)));
    }

private:
    std::unique_ptr<zip_t, decltype(&zip_discard)> archive_;
    std::vector<Entry> entries_;
};

void removeUnusedSaves(const fs::path& folder)
{
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored))
        if (entry.last_write_time(ignored) < fs::file_time_type::clock::now() - std::chrono::days(30))
            fs::remove_all(entry, ignored);
}

/// A server keeps its Nether and End in saves whose names start with that of its main one.
std::string mainSaveOf(const ZipArchive& zip)
{
    const std::vector<std::string> saves = zip.saves();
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
    return fs::is_regular_file(file, unreachable) &&
           attempt([&] { return readStart(file, 4) == "PK\3\4" && !ZipArchive(file).saves().empty(); }).value_or(false);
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
        if (path.is_absolute() || std::ranges::contains(path, fs::path("..")))
            throwError(ErrorCode::Damaged, "its {} would lie outside the save", entry.name);
        if (path.generic_string().starts_with("db/"))
            throwError(ErrorCode::Unsupported,
                       "it is from Bedrock Edition, and only Java Edition is read; convert it to Java Edition first");
        bytes += std::min<std::uint64_t>(entry.status.size, maxSaveBytes + 1);
        digest =
            sdk::scramble(digest + std::hash<std::string>()(entry.name) + (entry.status.size << 32) + entry.status.crc);
    }
    if (bytes > maxSaveBytes)
        throwError(ErrorCode::TooLarge, "it unpacks to more than the limit of {} GiB; unpack it yourself",
                   maxSaveBytes >> 30);

    if (cacheFolder.empty())
        throwError(ErrorCode::Io, "there is no home folder to unpack it in; unpack it yourself");
    const fs::path parent = cacheFolder / "unpacked";
    const fs::path folder = parent / std::format("{:016x}", digest);
    std::error_code error;
    if (fs::exists(folder)) {
        fs::last_write_time(folder, fs::file_time_type::clock::now(), error);
        return folder;
    }
    fs::create_directories(parent);
    removeUnusedSaves(parent);
    if (fs::space(parent).available < bytes)
        throwError(ErrorCode::Io, "it unpacks to {} MiB, for which {} has no room", bytes >> 20, parent.string());
    const fs::path partial = parent / std::format("partial-{:08x}", std::random_device()());
    const Result<> unpacked = attempt([&] {
        for (const auto& [entry, path] : files)
            zip.extract(*entry, partial / path);
    });
    // If this fails, another process has been quicker.
    if (unpacked)
        fs::rename(partial, folder, error);
    fs::remove_all(partial, error);
    valueOrThrow(unpacked);
    return folder;
}

} // namespace terrane
