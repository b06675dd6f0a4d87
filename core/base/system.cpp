#include "base/system.hpp"

#include "base/text.hpp"

#include <sys/socket.h>

#include <deque>

#include <dlfcn.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <fstream>

namespace terrane {

Result<std::optional<FolderLock>> FolderLock::tryToTake(const std::filesystem::path& folder)
{
    FolderLock lock(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
    if (lock.descriptor_ >= 0 && flock(lock.descriptor_, LOCK_EX | LOCK_NB) == 0)
        return lock;
    if (errno == EWOULDBLOCK)
        return std::nullopt;
    return failure(ErrorCode::Io, "cannot lock {}: {}", folder.string(), std::generic_category().message(errno));
}

FolderLock FolderLock::take(const std::filesystem::path& folder)
{
    FolderLock lock(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
    if (lock.descriptor_ < 0 || TEMP_FAILURE_RETRY(flock(lock.descriptor_, LOCK_EX)) != 0)
        throwError(ErrorCode::Io, "cannot lock {}: {}", folder.string(), std::generic_category().message(errno));
    return lock;
}

FolderLock::~FolderLock()
{
    if (descriptor_ >= 0)
        close(descriptor_);
}

TemporaryFolder::TemporaryFolder(const std::filesystem::path& prefix)
{
    std::string pattern = prefix.string() + "XXXXXX";
    if (mkdtemp(pattern.data()) == nullptr)
        throwError(ErrorCode::Io, "{}", std::generic_category().message(errno));
    path_ = pattern;
}

TemporaryFolder::~TemporaryFolder()
{
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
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

bool isWithin(const std::filesystem::path& inner, const std::filesystem::path& outer)
{
    const std::filesystem::path wanted = realPath(outer);
    std::error_code missing;
    for (std::filesystem::path above = realPath(inner);; above = above.parent_path()) {
        if (above == wanted || std::filesystem::equivalent(above, wanted, missing))
            return true;
        if (!above.has_relative_path())
            return false;
    }
}

Result<std::set<std::filesystem::path>> listFolder(const std::filesystem::path& folder)
{
    std::error_code error;
    std::set<std::filesystem::path> paths;
    for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error))
        paths.insert(entry->path());
    if (error)
        return failure(ErrorCode::Io, "cannot read the folder: {}", error.message());
    return paths;
}

Result<FileTree> listTree(const std::filesystem::path& folder)
{
    FileTree tree;
    std::set<std::pair<std::uint64_t, std::uint64_t>> entered{identityOf(folder)};
    for (std::deque pending{folder}; !pending.empty(); pending.pop_front()) {
        tree.folders.insert(pending.front());
        for (const std::filesystem::path& path :
             listFolder(pending.front()).value_or(std::set<std::filesystem::path>())) {
            if (isHidden(path))
                continue;
            if (std::error_code error; !is_directory(path, error))
                tree.files.insert(path);
            else if (entered.insert(identityOf(path)).second)
                pending.push_back(path);
        }
        if (entered.size() > FileTree::maxFolders || tree.files.size() > FileTree::maxFiles)
            return failure(ErrorCode::TooLarge, "{} has more than {} folders or {} files below it", folder.string(),
                           FileTree::maxFolders, FileTree::maxFiles);
    }
    return tree;
}

std::vector<std::filesystem::path> findInAnyCase(const std::filesystem::path& folder,
                                                 const std::filesystem::path& relative)
{
    if (std::error_code error; exists(folder / relative, error))
        return {folder / relative};
    std::vector found{folder};
    for (const std::filesystem::path& part : relative)
        for (const std::filesystem::path& parent : std::exchange(found, {}))
            for (const std::filesystem::path& path : listFolder(parent).value_or(std::set<std::filesystem::path>()))
                if (lowered(path.filename().string()) == lowered(part.string()))
                    found.push_back(path);
    return found;
}

bool isWritable(const std::filesystem::path& path)
{
    using enum std::filesystem::perms;
    return access(path.c_str(), W_OK) == 0 &&
           (std::filesystem::status(path).permissions() & (owner_write | group_write | others_write)) != none;
}

Result<> moveIntoPlace(const std::filesystem::path& from, const std::filesystem::path& to, bool replace)
{
    const bool exists = std::filesystem::exists(std::filesystem::symlink_status(to));
    if (exists && !replace)
        return failure(ErrorCode::AlreadyExists, "{} appeared meanwhile, and was left as it is", to.string());
    if (exists && renameat2(AT_FDCWD, from.c_str(), AT_FDCWD, to.c_str(), RENAME_EXCHANGE) == 0)
        return {};
    // Some file systems cannot exchange, and a folder must then be moved aside.
    std::error_code error;
    if (exists && std::filesystem::is_directory(to))
        std::filesystem::rename(to, from.string() + ".old", error);
    if (!error)
        std::filesystem::rename(from, to, error);
    if (error)
        return failure(ErrorCode::Io, "cannot move the result to {}: {}", to.string(), error.message());
    return {};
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

bool isSameUser(int socket)
{
    ucred peer{};
    socklen_t size = sizeof(peer);
    return getsockopt(socket, SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 && peer.uid == geteuid();
}

bool errorStreamIsTerminal()
{
    return isatty(STDERR_FILENO) != 0;
}

std::filesystem::path executableFolder()
{
    return std::filesystem::read_symlink("/proc/self/exe").parent_path();
}

std::filesystem::path installFolder()
{
    return executableFolder().parent_path();
}

std::filesystem::path libraryFolder()
{
    Dl_info library{};
    precondition(dladdr(reinterpret_cast<const void*>(&libraryFolder), &library) != 0);
    return realPath(library.dli_fname).parent_path();
}

std::size_t residentBytes(std::string_view processId)
{
    std::size_t mappedPages = 0;
    std::size_t residentPages = 0;
    std::ifstream(std::format("/proc/{}/statm", processId)) >> mappedPages >> residentPages;
    return residentPages * static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
}

void keepFreedMemory()
{
    // Freeing a large block raises glibc's thresholds. Unlike `mallopt`, this leaves them free to rise further.
    void* volatile block = ::operator new(std::size_t{4} << 20);
    ::operator delete(block);
}

std::size_t peakResidentBytes()
{
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return static_cast<std::size_t>(usage.ru_maxrss) * 1024;
}

} // namespace terrane
