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
    /// Waits for its turn, and aborts if the folder cannot be locked.
    static FolderLock take(const std::filesystem::path& folder);

    FolderLock(FolderLock&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}
    FolderLock& operator=(FolderLock&&) = delete;
    ~FolderLock();

private:
    explicit FolderLock(int descriptor) : descriptor_(descriptor) {}

    int descriptor_;
};

/// Absolute, with no ".." and no slash at its end.
std::filesystem::path fullPath(const std::filesystem::path& path);
/// Returns the place that writing to `path` would reach, following every link, even one whose target is missing.
std::filesystem::path realPath(const std::filesystem::path& path);
/// Whether `inner` is `outer` or lies in it, under any of their names. Neither needs to exist.
bool isWithin(const std::filesystem::path& inner, const std::filesystem::path& outer);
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

/// Returns once a file's content, or a folder's list of names, would survive a power cut. Aborts if it cannot be
/// written. Never use it on an open database, whose locks would be released.
void syncToDisk(const std::filesystem::path& path);
/// Whether another process holds a record lock on a file, as Minecraft does on the save that it has open.
bool isLockedByAnother(const std::filesystem::path& file);

bool errorStreamIsTerminal();
std::filesystem::path executableFolder();
/// Holds `bin`, `include`, `lib` and `share`.
std::filesystem::path installFolder();
std::size_t residentBytes(std::string_view processId = "self");
std::size_t peakResidentBytes();
/// Whether a signal or a debugger has paused a process.
bool isPaused(int processId);

} // namespace terrane
