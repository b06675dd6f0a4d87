#pragma once

// Every direct call to the operating system is behind this header, process.hpp or folder_watcher.hpp.

#include "base/result.hpp"

#include <cstddef>
#include <filesystem>
#include <optional>
#include <set>
#include <span>
#include <utility>

namespace terrane {

/// An exclusive claim on a folder among all processes. It ends with its owner, however that dies.
class FolderLock {
public:
    /// Nothing if another holds it.
    static Result<std::optional<FolderLock>> tryToTake(const std::filesystem::path& folder);

    FolderLock(FolderLock&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}
    FolderLock& operator=(FolderLock&&) = delete;
    ~FolderLock();

private:
    explicit FolderLock(int descriptor) : descriptor_(descriptor) {}

    int descriptor_;
};

/// Absolute, with no ".." and no slash at its end.
std::filesystem::path fullPath(const std::filesystem::path& path);
Result<std::set<std::filesystem::path>> listFolder(const std::filesystem::path& folder);
/// Text editors and linkers hide their scratch files this way.
inline bool isHidden(const std::filesystem::path& path)
{
    return path.filename().native().starts_with('.');
}
/// False for anything marked read-only, even to the superuser.
bool isWritable(const std::filesystem::path& path);
/// The system's loader crashes on a library that is cut short, instead of refusing it.
Result<> requireWholeLibrary(std::span<const std::byte> file);
/// In one step, so that a crash leaves the old or the new. With `replace`, what was there ends up at `from`.
Result<> moveIntoPlace(const std::filesystem::path& from, const std::filesystem::path& to, bool replace);

bool errorStreamIsTerminal();
std::filesystem::path executableFolder();
/// Holds `bin`, `include`, `lib` and `share`.
std::filesystem::path installFolder();
std::size_t residentBytes(std::string_view processId = "self");
std::size_t peakResidentBytes();

} // namespace terrane
