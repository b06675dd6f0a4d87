#include "system/cache_folder.hpp"

#include "system/files.hpp"

#include <algorithm>
#include <chrono>
#include <random>
#include <vector>

namespace terrane {

namespace fs = std::filesystem;

namespace {

constexpr std::string_view partialPrefix = "partial-";

} // namespace

CacheFolder::CacheFolder(fs::path folder, std::uintmax_t byteLimit) : folder_(std::move(folder))
{
    create_directories(folder_);
    std::vector<std::pair<fs::file_time_type, fs::path>> entries;
    for (const fs::path& entry : valueOrThrow(listFolder(folder_)))
        entries.emplace_back(modifiedAt(entry), entry);
    std::ranges::sort(entries, std::greater());
    const auto now = fs::file_time_type::clock::now();
    std::uintmax_t bytes = 0;
    for (const auto& [used, entry] : entries) {
        // Another process may still be writing it.
        if (entry.filename().string().starts_with(partialPrefix) && used > now - std::chrono::days(1))
            continue;
        std::error_code hasNoSize; // A folder has none.
        const std::uintmax_t size = file_size(entry, hasNoSize);
        bytes += hasNoSize ? 0 : size;
        if (bytes > byteLimit || used < now - std::chrono::days(30))
            std::ignore = attempt([&path = entry] { removeAll(path); });
    }
}

void CacheFolder::add(const fs::path& name, const std::function<void(const fs::path&)>& write) const
{
    const fs::path partial = folder_ / std::format("{}{:08x}", partialPrefix, std::random_device()());
    const Result<> written = attempt([&] { write(partial); });
    // If this fails, another process has been quicker.
    if (written)
        std::ignore = attempt([&] { renameFile(partial, folder_ / name); });
    std::ignore = attempt([&] { removeAll(partial); });
    valueOrThrow(written);
}

} // namespace terrane
