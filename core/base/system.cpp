#include "base/system.hpp"

#include <elf.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cstdio>
#include <cstring>
#include <fstream>

namespace terrane {

Result<std::optional<FolderLock>> FolderLock::tryToTake(const std::filesystem::path& folder)
{
    FolderLock lock(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
    if (lock.descriptor_ >= 0 && flock(lock.descriptor_, LOCK_EX | LOCK_NB) == 0)
        return lock;
    if (errno == EWOULDBLOCK)
        return std::nullopt;
    return failure("cannot lock {}: {}", folder.string(), std::generic_category().message(errno));
}

FolderLock::~FolderLock()
{
    if (descriptor_ >= 0)
        close(descriptor_);
}

std::filesystem::path fullPath(const std::filesystem::path& path)
{
    return (std::filesystem::absolute(path) / "").lexically_normal().parent_path();
}

Result<std::set<std::filesystem::path>> listFolder(const std::filesystem::path& folder)
{
    std::error_code error;
    std::set<std::filesystem::path> paths;
    for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error))
        paths.insert(entry->path());
    if (error)
        return failure("cannot read the folder: {}", error.message());
    return paths;
}

bool isWritable(const std::filesystem::path& path)
{
    using enum std::filesystem::perms;
    return access(path.c_str(), W_OK) == 0 &&
           (std::filesystem::status(path).permissions() & (owner_write | group_write | others_write)) != none;
}

Result<> requireWholeLibrary(std::span<const std::byte> file)
{
    Elf64_Ehdr header{};
    if (file.size() >= sizeof(header))
        std::memcpy(&header, file.data(), sizeof(header));
    if (std::memcmp(header.e_ident, ELFMAG, SELFMAG) != 0 || header.e_ident[EI_CLASS] != ELFCLASS64)
        return failure("it is not a 64-bit shared library");
    // Linkers put the table of sections last.
    if (header.e_shoff > file.size() || file.size() - header.e_shoff < std::size_t{header.e_shnum} * header.e_shentsize)
        return failure("it is cut short; build or copy it again");
    return {};
}

Result<> moveIntoPlace(const std::filesystem::path& from, const std::filesystem::path& to, bool replace)
{
    const bool exists = std::filesystem::exists(std::filesystem::symlink_status(to));
    if (exists && !replace)
        return failure("{} appeared meanwhile, and was left as it is", to.string());
    if (exists && renameat2(AT_FDCWD, from.c_str(), AT_FDCWD, to.c_str(), RENAME_EXCHANGE) == 0)
        return {};
    // Some file systems cannot exchange, and a folder must then be moved aside.
    std::error_code error;
    if (exists && std::filesystem::is_directory(to))
        std::filesystem::rename(to, from.string() + ".old", error);
    if (!error)
        std::filesystem::rename(from, to, error);
    if (error)
        return failure("cannot move the result to {}: {}", to.string(), error.message());
    return {};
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

std::size_t residentBytes(std::string_view processId)
{
    std::size_t mappedPages = 0;
    std::size_t residentPages = 0;
    std::ifstream(std::format("/proc/{}/statm", processId)) >> mappedPages >> residentPages;
    return residentPages * static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
}

std::size_t peakResidentBytes()
{
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return static_cast<std::size_t>(usage.ru_maxrss) * 1024;
}

} // namespace terrane
