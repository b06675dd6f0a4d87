#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <limits>

namespace terrane {

/// Holds files or folders that can be made again. Several processes may share it. `touchFile` marks an entry as used.
class CacheFolder {
public:
    /// Makes the folder if it is missing. Removes what has gone unused for a month, and then the least recently used
    /// files until those that are left take at most `byteLimit`.
    explicit CacheFolder(std::filesystem::path folder,
                         std::uintmax_t byteLimit = std::numeric_limits<std::uintmax_t>::max());

    std::uintmax_t freeBytes() const { return space(folder_).available; }
    /// Has `write` make the entry under another name, so that nobody sees a part of it. Throws what `write` throws.
    void add(const std::filesystem::path& name, const std::function<void(const std::filesystem::path&)>& write) const;

private:
    std::filesystem::path folder_;
};

} // namespace terrane
