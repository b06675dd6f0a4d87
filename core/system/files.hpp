#pragma once

// Every direct call to the operating system is behind a header in this folder. Each system has its sources in a folder
// below it. The functions here that `std::filesystem` also has are those that MinGW's gets wrong.

#include "base/result.hpp"

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <ios>
#include <memory>
#include <optional>
#include <set>
#include <string_view>
#include <utility>

namespace terrane {

/// An exclusive lock on a folder among all processes. It is released with its last copy, or if its owner crashes.
class FolderLock {
public:
    /// Returns nothing if the folder is locked already.
    static Result<std::optional<FolderLock>> tryToTake(const std::filesystem::path& folder);
    /// Waits until the folder is free. Throws if it cannot be locked.
    static FolderLock take(const std::filesystem::path& folder);

private:
    struct State;
    explicit FolderLock(std::shared_ptr<const State> state) : state_(std::move(state)) {}

    std::shared_ptr<const State> state_;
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

/// Returns the path from the root. Unlike `fullPath`, it keeps a ".." whose meaning depends on links.
std::filesystem::path absolutePath(const std::filesystem::path& path);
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
/// Returns false if the path cannot be reached, too.
inline bool isPresent(const std::filesystem::path& path)
{
    std::error_code unreachable;
    return exists(path, unreachable);
}
/// Returns true for a symbolic link, and for a junction on Windows.
bool isLink(const std::filesystem::path& path);
/// Makes a second link to the target of the first. Throws if it cannot.
void copyLink(const std::filesystem::path& from, const std::filesystem::path& to);
/// Returns the time of the last change as finely as the system keeps it, or the earliest time if there is no such file.
std::filesystem::file_time_type modifiedAt(const std::filesystem::path& path);
/// Sets that time to now, if it can.
void touchFile(const std::filesystem::path& path);
/// Returns false for anything that is marked read-only, even to the superuser.
bool isWritable(const std::filesystem::path& path);

/// On Windows, a program that has a file open can keep others from it, as virus scanners do for a moment. This returns
/// whether it had to wait for that. After two seconds it throws an error that names the file, as the next two do.
bool waitWhileHeld(const std::filesystem::path& file, std::ios::openmode wanted);
/// Replaces any file at `to` in one step. Throws if it cannot.
void renameFile(const std::filesystem::path& from, const std::filesystem::path& to);
/// Removes a file, a link, or a folder with its content. It follows no link. Throws if something is left.
void removeAll(const std::filesystem::path& path);
/// Waits up to two seconds for another program to close a file that it has just changed. On Linux this does nothing,
/// since a watcher hears of the closing.
void waitWhileWritten(const std::filesystem::path& file);
/// Swaps two files or folders in one step. Returns false if the system cannot.
bool exchangeFiles(const std::filesystem::path& one, const std::filesystem::path& other);
/// Moves so that a crash leaves the old or the new. Where folders cannot be exchanged, a crash may leave the old one
/// at `setAsideFor(from)`.
Result<> moveIntoPlace(const std::filesystem::path& from, const std::filesystem::path& to, bool replace);
inline std::filesystem::path setAsideFor(std::filesystem::path from)
{
    return from += ".old";
}

/// Returns once a file's content, or a folder's list of names, would survive a power cut. Throws if it cannot be
/// written. Never use it on an open database, whose locks would be released.
void syncToDisk(const std::filesystem::path& path);
/// Takes the system's own number for an error, which SQLite passes on.
bool meansDiskIsFull(int systemError);
/// Returns whether another process holds a record lock on a file, as Minecraft does on the save that it has open.
bool isLockedByAnother(const std::filesystem::path& file);
/// Returns a value that differs once a path names another file, as long as the first stays open. It is 0, 0 for no
/// file.
std::pair<std::uint64_t, std::uint64_t> identityOf(const std::filesystem::path& file);
/// Returns whether another of the user's processes has a file open.
bool isOpenInAnother(const std::filesystem::path& file);

} // namespace terrane
