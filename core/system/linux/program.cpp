#include "system/program.hpp"

#include "system/files.hpp"
#include "system/linux/descriptor.hpp"

#include <dlfcn.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cstdlib>

namespace terrane {

void prepareProgram() {}

void leaveOwnConsole() {}

void showUnlessPrinted(const std::string& /*message*/) {}

bool openAsText(const std::filesystem::path& /*file*/)
{
    return false;
}

std::string environmentVariable(const char* name)
{
    const char* value = std::getenv(name); // NOLINT(concurrency-mt-unsafe): It is only changed before threads run.
    return value ? value : "";
}

bool errorStreamIsTerminal()
{
    return isatty(STDERR_FILENO) != 0;
}

std::filesystem::path executableFolder()
{
    return std::filesystem::read_symlink("/proc/self/exe").parent_path();
}

std::filesystem::path libraryFolder()
{
    Dl_info library{};
    precondition(dladdr(reinterpret_cast<const void*>(&libraryFolder), &library) != 0);
    return realPath(library.dli_fname).parent_path();
}

std::size_t residentBytes()
{
    return residentBytesOf(getpid());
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
