#include "formats/zip_archive.hpp"

#include "system/files.hpp"

#include <zip.h>

#include <algorithm>
#include <utility>

namespace terrane {

ZipArchive::ZipArchive(const std::filesystem::path& file) : archive_(nullptr, zip_discard)
{
    waitWhileHeld(file, std::ios::in);
    archive_.reset(zip_open(file.string().c_str(), ZIP_RDONLY, nullptr));
    constexpr zip_int64_t maxEntries = 1'000'000;
    if (!archive_)
        throwError(ErrorCode::Damaged, "it is a zip archive that is cut short or damaged");
    const zip_int64_t count = zip_get_num_entries(archive_.get(), 0);
    if (count > maxEntries)
        throwError(ErrorCode::TooLarge, "it holds more than the limit of {} files", maxEntries);
    for (zip_uint64_t index = 0; std::cmp_less(index, count); ++index) {
        zip_stat_t status{};
        if (zip_stat_index(archive_.get(), index, 0, &status) != 0)
            continue;
        Entry entry{status.name, index, status.size, status.crc, status.mtime};
        // Some of Windows' tools write their own separator.
        std::ranges::replace(entry.name, '\\', '/');
        if (!entry.name.ends_with('/') && !entry.name.starts_with("__MACOSX/"))
            entries_.push_back(std::move(entry));
    }
}

void ZipArchive::unpack(const Entry& entry, const std::function<void(std::string_view)>& take) const
{
    const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> in(zip_fopen_index(archive_.get(), entry.index, 0),
                                                                zip_fclose);
    if (!in)
        throwError(ErrorCode::Damaged, "its {} cannot be unpacked: {}", entry.name, zip_strerror(archive_.get()));
    std::string part(std::min<std::uint64_t>(entry.size, 1 << 16) + 1, '\0');
    std::uint64_t total = 0;
    while (const zip_int64_t size = zip_fread(in.get(), part.data(), part.size())) {
        total += static_cast<std::uint64_t>(size);
        if (size < 0 || total > entry.size)
            throwError(ErrorCode::Damaged, "its {} is cut short or damaged", entry.name);
        take(std::string_view(part).substr(0, static_cast<std::size_t>(size)));
    }
}

} // namespace terrane
