#include "system/files.hpp"

#include "system/linux/descriptor.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>

namespace terrane {

struct FolderLock::State {
    Descriptor folder;
};

namespace {

/// Returns nothing, and sets errno, if the folder cannot be locked.
std::optional<Descriptor> lockFolder(const std::filesystem::path& folder, int operation)
{
    const int number = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (number < 0)
        return std::nullopt;
    Descriptor opened(number);
    return TEMP_FAILURE_RETRY(flock(number, operation)) == 0 ? std::optional(std::move(opened)) : std::nullopt;
}

} // namespace

Result<std::optional<FolderLock>> FolderLock::tryToTake(const std::filesystem::path& folder)
{
    if (std::optional<Descriptor> locked = lockFolder(folder, LOCK_EX | LOCK_NB))
        return FolderLock(std::make_shared<const State>(*std::move(locked)));
    if (errno == EWOULDBLOCK)
        return std::nullopt;
    return failure(ErrorCode::Io, "cannot lock {}: {}", folder.string(), std::generic_category().message(errno));
}

FolderLock FolderLock::take(const std::filesystem::path& folder)
{
    std::optional<Descriptor> locked = lockFolder(folder, LOCK_EX);
    if (!locked)
        throwError(ErrorCode::Io, "cannot lock {}: {}", folder.string(), std::generic_category().message(errno));
    return FolderLock(std::make_shared<const State>(*std::move(locked)));
}

TemporaryFolder::TemporaryFolder(const std::filesystem::path& prefix)
{
    std::string pattern = prefix.string() + "XXXXXX";
    if (mkdtemp(pattern.data()) == nullptr)
        throwError(ErrorCode::Io, "{}", std::generic_category().message(errno));
    path_ = pattern;
}

std::filesystem::path absolutePath(const std::filesystem::path& path)
{
    return std::filesystem::absolute(path);
}

std::filesystem::path fullPath(const std::filesystem::path& path)
{
    return (std::filesystem::absolute(path) / "").lexically_normal().parent_path();
}

std::filesystem::path realPath(const std::filesystem::path& path)
{
    constexpr int maxLinks = 40;
    std::filesystem::path real = std::filesystem::absolute(path);
    std::error_code error;
    // The library stops following links at the first part that is missing, so this goes on from there.
    for (int round = 0; round < maxLinks; ++round) {
        const std::filesystem::path canonical = std::filesystem::weakly_canonical(real, error);
        std::filesystem::path next;
        for (const std::filesystem::path& part : fullPath(error ? real : canonical)) {
            next /= part;
            if (std::filesystem::is_symlink(next, error))
                next = next.parent_path() / std::filesystem::read_symlink(next, error);
        }
        if (std::exchange(real, next) == next)
            break;
    }
    return real;
}

bool isLink(const std::filesystem::path& path)
{
    std::error_code missing;
    return is_symlink(path, missing);
}

void copyLink(const std::filesystem::path& from, const std::filesystem::path& to)
{
    copy_symlink(from, to);
}

std::filesystem::file_time_type modifiedAt(const std::filesystem::path& path)
{
    std::error_code missing;
    return last_write_time(path, missing);
}

void touchFile(const std::filesystem::path& path)
{
    utimensat(AT_FDCWD, path.c_str(), nullptr, 0);
}

bool isWritable(const std::filesystem::path& path)
{
    using enum std::filesystem::perms;
    return access(path.c_str(), W_OK) == 0 &&
           (std::filesystem::status(path).permissions() & (owner_write | group_write | others_write)) != none;
}

bool waitWhileHeld(const std::filesystem::path& /*file*/, std::ios::openmode /*wanted*/)
{
    return false;
}

void renameFile(const std::filesystem::path& from, const std::filesystem::path& to)
{
    if (std::rename(from.c_str(), to.c_str()) != 0)
        throwError(ErrorCode::Io, "cannot move {}: {}", from.string(), std::generic_category().message(errno));
}

void removeAll(const std::filesystem::path& path)
{
    remove_all(path);
}

void waitWhileWritten(const std::filesystem::path& /*file*/) {}

bool exchangeFiles(const std::filesystem::path& one, const std::filesystem::path& other)
{
    return renameat2(AT_FDCWD, one.c_str(), AT_FDCWD, other.c_str(), RENAME_EXCHANGE) == 0;
}

void syncToDisk(const std::filesystem::path& path)
{
    const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    const int error = file >= 0 && fsync(file) == 0 ? 0 : errno;
    if (file >= 0)
        close(file);
    // Some file systems cannot sync a folder, and a folder that may be written need not be readable.
    if (error != 0 && error != EINVAL && error != EACCES)
        throwError(ErrorCode::Io, "cannot write {}: {}", path.string(), std::generic_category().message(error));
}

bool meansDiskIsFull(int systemError)
{
    return systemError == ENOSPC || systemError == EDQUOT;
}

bool isLockedByAnother(const std::filesystem::path& file)
{
    const int descriptor = open(file.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0)
        return false;
    struct flock lock{};
    lock.l_type = F_WRLCK;
    const bool isLocked = fcntl(descriptor, F_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
    close(descriptor);
    return isLocked;
}

std::pair<std::uint64_t, std::uint64_t> identityOf(const std::filesystem::path& file)
{
    struct stat status{};
    return stat(file.c_str(), &status) == 0 ? std::pair(status.st_dev, status.st_ino) : std::pair(0UL, 0UL);
}

bool isOpenInAnother(const std::filesystem::path& file)
{
    const auto entriesOf = [](const std::filesystem::path& folder) {
        return listFolder(folder).value_or(std::set<std::filesystem::path>());
    };
    const std::filesystem::path real = realPath(file);
    const std::string self = std::to_string(getpid());
    for (const std::filesystem::path& process : entriesOf("/proc"))
        if (const std::string name = process.filename();
            name != self && name.find_first_not_of("0123456789") == std::string::npos)
            for (const std::filesystem::path& descriptor : entriesOf(process / "fd"))
                if (std::error_code closed; std::filesystem::read_symlink(descriptor, closed) == real)
                    return true;
    return false;
}

} // namespace terrane
