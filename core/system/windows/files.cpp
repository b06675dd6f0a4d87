#include "system/files.hpp"

#include "system/windows/handle.hpp"

#include <winioctl.h>

#include <algorithm>
#include <array>
#include <bit>
#include <chrono>
#include <random>
#include <thread>

namespace terrane {

namespace fs = std::filesystem;

/// Windows cannot lock a folder, so the lock is an object in the machine's namespace, called after the folder.
struct FolderLock::State {
    Handle folder, name;
};

namespace {

constexpr std::chrono::seconds patience(2);
constexpr std::chrono::milliseconds retryDelay(20);

bool meansHeld(DWORD error)
{
    return error == ERROR_SHARING_VIOLATION || error == ERROR_LOCK_VIOLATION;
}

/// Calls a function until it succeeds, fails for good, or has been tried for long enough. Returns its last error.
DWORD retry(const auto& call)
{
    for (const auto latest = std::chrono::steady_clock::now() + patience;; std::this_thread::sleep_for(retryDelay)) {
        const DWORD error = call() != FALSE ? ERROR_SUCCESS : GetLastError();
        // The last two are how a folder fails while a file in it is open, or is waiting to be deleted.
        const bool mayPass = meansHeld(error) || error == ERROR_ACCESS_DENIED || error == ERROR_DIR_NOT_EMPTY;
        if (!mayPass || std::chrono::steady_clock::now() > latest)
            return error;
    }
}

[[noreturn]] void throwHeld(const fs::path& file)
{
    throwError(ErrorCode::Busy, "{} is open in another program; close it there, and try again", file.string());
}

void throwIfAnyIsHeld(const fs::path& path)
{
    for (const fs::path& file : listTree(path).value_or(FileTree()).files)
        if (isOpenInAnother(file))
            throwHeld(file);
    if (isOpenInAnother(path))
        throwHeld(path);
}

/// Removes the prefix with which Windows marks a path that it has worked out.
fs::path withoutPrefix(std::wstring text)
{
    if (text.starts_with(LR"(\\?\UNC\)"))
        return text.erase(2, 6);
    return text.starts_with(LR"(\\?\)") && text.size() > 5 && text[5] == L':' ? text.erase(0, 4) : text;
}

bool hasAttribute(const fs::path& path, DWORD attribute)
{
    const DWORD attributes = GetFileAttributesW(path.c_str());
    return attributes != INVALID_FILE_ATTRIBUTES && (attributes & attribute) != 0;
}

void removeOne(const fs::path& path)
{
    const bool isFolder = hasAttribute(path, FILE_ATTRIBUTE_DIRECTORY);
    if (hasAttribute(path, FILE_ATTRIBUTE_READONLY))
        SetFileAttributesW(path.c_str(), FILE_ATTRIBUTE_NORMAL);
    const DWORD error = retry([&] { return isFolder ? RemoveDirectoryW(path.c_str()) : DeleteFileW(path.c_str()); });
    if (meansHeld(error))
        throwHeld(path);
    if (error != ERROR_SUCCESS && error != ERROR_FILE_NOT_FOUND && error != ERROR_PATH_NOT_FOUND)
        throwError(ErrorCode::Io, "cannot remove {}: {}", path.string(), describeError(error));
}

} // namespace

Result<std::optional<FolderLock>> FolderLock::tryToTake(const fs::path& folder)
{
    // While the folder is open, no other gets its number.
    Handle opened = openExisting(folder, 0);
    if (!opened)
        return failure(ErrorCode::Io, "cannot lock {}: {}", folder.string(), describeError());
    const auto [volume, number] = identityOf(folder);
    const std::wstring text = widened(std::format(R"(Global\terrane-lock-{}-{})", volume, number));
    SetLastError(ERROR_SUCCESS);
    Handle name(CreateEventW(nullptr, TRUE, FALSE, text.c_str()));
    const DWORD error = GetLastError();
    if (error == ERROR_ALREADY_EXISTS || error == ERROR_ACCESS_DENIED) // The second means another user's lock.
        return std::nullopt;
    if (!name)
        return failure(ErrorCode::Io, "cannot lock {}: {}", folder.string(), describeError(error));
    return FolderLock(std::make_shared<const State>(std::move(opened), std::move(name)));
}

FolderLock FolderLock::take(const fs::path& folder)
{
    for (;; std::this_thread::sleep_for(retryDelay))
        if (std::optional<FolderLock> lock = valueOrThrow(tryToTake(folder)))
            return *std::move(lock);
}

TemporaryFolder::TemporaryFolder(const fs::path& prefix)
{
    for (std::random_device random;;) {
        path_ = fs::path(prefix) += std::format("{:08x}", random());
        if (CreateDirectoryW(path_.c_str(), nullptr) != FALSE)
            return;
        if (const DWORD error = GetLastError(); error != ERROR_ALREADY_EXISTS)
            throwError(ErrorCode::Io, "{}", describeError(error));
    }
}

fs::path absolutePath(const fs::path& path)
{
    if (path.empty())
        throwError(ErrorCode::Io, "a path is empty");
    return withoutPrefix(
        textFrom([&](wchar_t* text, DWORD room) { return GetFullPathNameW(path.c_str(), room, text, nullptr); }));
}

fs::path fullPath(const fs::path& path)
{
    const fs::path full = absolutePath(path);
    return full.has_filename() ? full : full.parent_path();
}

fs::path realPath(const fs::path& path)
{
    fs::path missing;
    for (fs::path rest = fullPath(path); rest.has_filename(); rest = rest.parent_path()) {
        if (const Handle opened = openExisting(rest, 0)) {
            const fs::path real = withoutPrefix(textFrom(
                [&](wchar_t* text, DWORD room) { return GetFinalPathNameByHandleW(opened.get(), text, room, 0); }));
            if (!real.empty()) // Some virtual drives cannot say.
                return missing.empty() ? real : real / missing;
        }
        missing = missing.empty() ? rest.filename() : rest.filename() / missing;
    }
    return fullPath(path);
}

bool isLink(const fs::path& path)
{
    if (!hasAttribute(path, FILE_ATTRIBUTE_REPARSE_POINT))
        return false;
    // A file that a cloud drive keeps is a reparse point too. Wine gives a link no tag.
    WIN32_FIND_DATAW found{};
    FindClose(FindFirstFileW(fullPath(path).c_str(), &found));
    return found.dwReserved0 == 0 || IsReparseTagNameSurrogate(found.dwReserved0) != 0;
}

void copyLink(const fs::path& from, const fs::path& to)
{
    std::array<std::byte, MAXIMUM_REPARSE_DATA_BUFFER_SIZE> link{};
    DWORD size = 0;
    const Handle source = openExisting(from, 0, shareAll, FILE_FLAG_OPEN_REPARSE_POINT);
    if (source && DeviceIoControl(source.get(), FSCTL_GET_REPARSE_POINT, nullptr, 0, link.data(), link.size(), &size,
                                  nullptr) != FALSE) {
        if (hasAttribute(from, FILE_ATTRIBUTE_DIRECTORY))
            CreateDirectoryW(to.c_str(), nullptr);
        const Handle copy =
            handleOrNull(CreateFileW(to.c_str(), GENERIC_WRITE, shareAll, nullptr, OPEN_ALWAYS,
                                     FILE_FLAG_BACKUP_SEMANTICS | FILE_FLAG_OPEN_REPARSE_POINT, nullptr));
        if (copy && DeviceIoControl(copy.get(), FSCTL_SET_REPARSE_POINT, link.data(), size, nullptr, 0, &size,
                                    nullptr) != FALSE)
            return;
    }
    const std::string cause = describeError();
    throwError(ErrorCode::Io, "cannot copy the link {}: {}", from.string(), cause);
}

fs::file_time_type modifiedAt(const fs::path& path)
{
    // A folder's listing can lag behind a file that is open, so the file itself is asked.
    FILETIME time{};
    if (const Handle file = openExisting(path, FILE_READ_ATTRIBUTES);
        !file || GetFileTime(file.get(), nullptr, nullptr, &time) == FALSE)
        return fs::file_time_type::min();
    using Ticks = std::chrono::duration<std::int64_t, std::ratio<1, 10'000'000>>;
    constexpr std::chrono::sys_days epoch = std::chrono::January / 1 / 1601;
    constexpr std::chrono::sys_time<Ticks> earliest = std::chrono::sys_days(std::chrono::January / 1 / 1900);
    constexpr std::chrono::sys_time<Ticks> latest = std::chrono::sys_days(std::chrono::January / 1 / 2250);
    const Ticks ticks(std::min(std::bit_cast<std::uint64_t>(time), std::uint64_t{1} << 62));
    return std::chrono::clock_cast<std::chrono::file_clock>(std::clamp(epoch + ticks, earliest, latest));
}

void touchFile(const fs::path& path)
{
    FILETIME now{};
    GetSystemTimePreciseAsFileTime(&now);
    SetFileTime(openExisting(path, FILE_WRITE_ATTRIBUTES).get(), nullptr, nullptr, &now);
}

bool isWritable(const fs::path& path)
{
    // On a folder, the read-only attribute means only that Explorer should show it in its own way.
    const bool isFolder = hasAttribute(path, FILE_ATTRIBUTE_DIRECTORY);
    return (isFolder || !hasAttribute(path, FILE_ATTRIBUTE_READONLY)) &&
           (openExisting(path, FILE_WRITE_DATA) || meansHeld(GetLastError()));
}

bool waitWhileHeld(const fs::path& file, std::ios::openmode wanted)
{
    const auto isHeld = [&] {
        const DWORD access = (wanted & std::ios::out) != 0 ? GENERIC_WRITE : GENERIC_READ;
        return !openExisting(file, access, FILE_SHARE_READ | FILE_SHARE_WRITE) && meansHeld(GetLastError());
    };
    if (!isHeld())
        return false;
    for (const auto latest = std::chrono::steady_clock::now() + patience; isHeld();
         std::this_thread::sleep_for(retryDelay))
        if (std::chrono::steady_clock::now() > latest)
            throwHeld(file);
    return true;
}

void renameFile(const fs::path& from, const fs::path& to)
{
    // A folder can replace nothing, and asking for that would look like a file that is held.
    const DWORD flags = hasAttribute(from, FILE_ATTRIBUTE_DIRECTORY) ? 0 : MOVEFILE_REPLACE_EXISTING;
    const DWORD error = retry([&] { return MoveFileExW(from.c_str(), to.c_str(), flags); });
    if (error == ERROR_SUCCESS)
        return;
    if (meansHeld(error) || error == ERROR_ACCESS_DENIED) {
        throwIfAnyIsHeld(from);
        throwIfAnyIsHeld(to);
    }
    throwError(ErrorCode::Io, "cannot move {}: {}", from.string(), describeError(error));
}

void removeAll(const fs::path& path)
{
    std::vector found{path};
    for (std::size_t next = 0; next < found.size(); ++next)
        if (hasAttribute(found[next], FILE_ATTRIBUTE_DIRECTORY) && !isLink(found[next]))
            found.append_range(listFolder(found[next]).value_or(std::set<fs::path>()));
    std::ranges::for_each(found.rbegin(), found.rend(), removeOne);
}

void waitWhileWritten(const fs::path& file)
{
    const auto isWritten = [&] {
        return !openExisting(file, GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_DELETE) && meansHeld(GetLastError());
    };
    const fs::file_time_type latest = fs::file_time_type::clock::now() + patience;
    while (fs::file_time_type::clock::now() < std::min(latest, modifiedAt(file) + patience) && isWritten())
        std::this_thread::sleep_for(retryDelay);
}

bool exchangeFiles(const fs::path& /*one*/, const fs::path& /*other*/)
{
    return false;
}

void syncToDisk(const fs::path& path)
{
    // NTFS keeps a journal of its folders, and a file that may not be written holds nothing new.
    if (hasAttribute(path, FILE_ATTRIBUTE_DIRECTORY | FILE_ATTRIBUTE_READONLY))
        return;
    waitWhileHeld(path, std::ios::out);
    if (const Handle file = openExisting(path, GENERIC_WRITE); !file || FlushFileBuffers(file.get()) == FALSE) {
        const std::string cause = describeError();
        throwError(ErrorCode::Io, "cannot write {}: {}", path.string(), cause);
    }
}

bool meansDiskIsFull(int systemError)
{
    return systemError == ERROR_DISK_FULL || systemError == ERROR_HANDLE_DISK_FULL ||
           systemError == ERROR_DISK_QUOTA_EXCEEDED;
}

bool isLockedByAnother(const fs::path& file)
{
    const Handle opened = openExisting(file, GENERIC_READ);
    if (!opened)
        return meansHeld(GetLastError());
    OVERLAPPED start{};
    if (LockFileEx(opened.get(), LOCKFILE_FAIL_IMMEDIATELY, 0, MAXDWORD, MAXLONG, &start) == FALSE)
        return meansHeld(GetLastError());
    UnlockFileEx(opened.get(), 0, MAXDWORD, MAXLONG, &start);
    return false;
}

std::pair<std::uint64_t, std::uint64_t> identityOf(const fs::path& file)
{
    BY_HANDLE_FILE_INFORMATION about{};
    if (const Handle opened = openExisting(file, 0);
        !opened || GetFileInformationByHandle(opened.get(), &about) == FALSE)
        return {};
    return {about.dwVolumeSerialNumber, std::uint64_t{about.nFileIndexHigh} << 32 | about.nFileIndexLow};
}

bool isOpenInAnother(const fs::path& file)
{
    return !openExisting(file, GENERIC_READ, 0) && meansHeld(GetLastError());
}

} // namespace terrane
