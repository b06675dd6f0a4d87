#pragma once

// Every direct call to the operating system is behind a header in this folder.

#include "base/result.hpp"

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <set>
#include <string_view>
#include <utility>

namespace terrane {

/// An exclusive lock on a folder among all processes. It is released even if its owner crashes.
class FolderLock {
public:
    /// Returns nothing if the folder is locked already.
    static Result<std::optional<FolderLock>> tryToTake(const std::filesystem::path& folder);
    /// Waits until the folder is free. Throws if it cannot be locked.
    static FolderLock take(const std::filesystem::path& folder);

    FolderLock(FolderLock&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}
    FolderLock& operator=(FolderLock&&) = delete;
    ~FolderLock();

private:
    explicit FolderLock(int descriptor) : descriptor_(descriptor) {}

    int descriptor_;
};

/// A new private folder, which is removed with all its content when this object is destroyed.
class TemporaryFolder {
public:
    /// The folder's path is `prefix` and some random characters. Throws the system's reason if it cannot be made.
    explicit TemporaryFolder(const std::filesystem::path& prefix);
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder();

    const std::filesystem::path& path() const { return path_; }

private:
    std::filesystem::path path_;
};

/// Returns the absolute path, with no ".." and no slash at its end.
std::filesystem::path fullPath(const std::filesystem::path& path);
/// Returns the place that writing to `path` would reach, following every link, even one whose target is missing.
std::filesystem::path realPath(const std::filesystem::path& path);
/// Returns whether `inner` is `outer` or lies in it, under any of their names. Neither needs to exist.
bool isWithin(const std::filesystem::path& inner, const std::filesystem::path& outer);
Result<std::set<std::filesystem::path>> listFolder(const std::filesystem::path& folder);
/// All that is in and below a folder, apart from what is hidden. The folders include the top one.
struct FileTree {
    static constexpr std::size_t maxFolders = 10'000, maxFiles = 1'000'000;

    std::set<std::filesystem::path> files, folders;
};
/// Follows links, and enters each folder once. A folder that cannot be read is empty. Fails past the limits.
Result<FileTree> listTree(const std::filesystem::path& folder);
/// Returns what a relative path names below a folder. If nothing has that exact name, the names may differ in case.
std::vector<std::filesystem::path> findInAnyCase(const std::filesystem::path& folder,
                                                 const std::filesystem::path& relative);
/// Text editors and linkers hide their scratch files this way.
inline bool isHidden(const std::filesystem::path& path)
{
    return path.filename().native().starts_with('.');
}
/// Returns false for anything that is marked read-only, even to the superuser.
bool isWritable(const std::filesystem::path& path);
/// Moves atomically, so that a crash leaves the old or the new. With `replace`, what was at `to` ends up at `from`.
Result<> moveIntoPlace(const std::filesystem::path& from, const std::filesystem::path& to, bool replace);

/// Returns once a file's content, or a folder's list of names, would survive a power cut. Throws if it cannot be
/// written. Never use it on an open database, whose locks would be released.
void syncToDisk(const std::filesystem::path& path);
/// Returns whether another process holds a record lock on a file, as Minecraft does on the save that it has open.
bool isLockedByAnother(const std::filesystem::path& file);
/// Returns a value that differs once a path names another file, as long as the first stays open. It is 0, 0 for no
/// file.
std::pair<std::uint64_t, std::uint64_t> identityOf(const std::filesystem::path& file);
/// Returns whether another of the user's processes has a file open.
bool isOpenInAnother(const std::filesystem::path& file);

/// Returns whether the process at the other end of a local socket belongs to this user.
bool isSameUser(int socket);

bool errorStreamIsTerminal();
/// Only a program calls this or `installFolder`. The engine may be inside a game, so it is given its paths.
std::filesystem::path executableFolder();
/// Returns the folder that holds `bin`, `include`, `lib` and `share`.
std::filesystem::path installFolder();
/// Returns the folder of the shared library that holds this code.
std::filesystem::path libraryFolder();
std::size_t residentBytes(std::string_view processId = "self");
std::size_t peakResidentBytes();
/// Has the allocator keep a few freed megabytes. Otherwise glibc returns each tile's memory to the system, and faults
/// it in again for the next.
void keepFreedMemory();

} // namespace terrane
