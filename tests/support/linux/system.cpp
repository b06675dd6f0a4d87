#include "support/system.hpp"

#include "base/text.hpp"
#include "system/files.hpp"
#include "system/linux/descriptor.hpp"
#include "system/program.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>

#include <csignal>
#include <iterator>
#include <thread>

namespace terrane::testing {

void setVariable(const char* name, const std::string& value)
{
    // NOLINTNEXTLINE(concurrency-mt-unsafe): No other thread reads a variable meanwhile.
    requireResource((value.empty() ? unsetenv(name) : setenv(name, value.c_str(), 1)) == 0);
}

std::vector<std::string> userFolderVariables(const std::filesystem::path& folder)
{
    return {"XDG_CONFIG_HOME=" + (folder / "config").string(), "XDG_DATA_HOME=" + (folder / "data").string(),
            "XDG_CACHE_HOME=" + (folder / "cache").string()};
}

int ownProcessId()
{
    return getpid();
}

std::vector<int> childrenOf(int process)
{
    std::vector<int> children;
    for (const std::filesystem::path& thread : valueOrThrow(listFolder(std::format("/proc/{}/task", process)))) {
        std::ifstream in(thread / "children");
        children.insert(children.end(), std::istream_iterator<int>(in), {});
    }
    return children;
}

std::optional<double> cpuSecondsOf(int process)
{
    std::string status;
    std::getline(std::ifstream(std::format("/proc/{}/stat", process)), status);
    const std::vector<std::string_view> fields = split(status, ' ');
    if (fields.size() < 14 || fields[2] == "Z")
        return std::nullopt;
    return parseNumber<double>(fields[13]).value_or(0) / static_cast<double>(sysconf(_SC_CLK_TCK));
}

void interrupt(int process)
{
    kill(process, SIGINT);
}

std::size_t heldBytes()
{
    return residentBytes();
}

std::size_t threadCount()
{
    return valueOrThrow(listFolder("/proc/self/task")).size();
}

std::size_t openFileCount()
{
    return valueOrThrow(listFolder("/proc/self/fd")).size();
}

std::set<std::string> loadedPluginCopies()
{
    std::set<std::string> copies;
    std::ifstream maps("/proc/self/maps");
    for (std::string line; std::getline(maps, line);)
        if (line.contains("/memfd:terrane-") && line.contains(".so")) // Its inode tells two copies of one name apart.
            copies.insert(std::string(split(line, ' ').at(4)) + line.substr(line.find("/memfd")));
    return copies;
}

std::vector<const void*> crashHandlers()
{
    std::vector<const void*> found;
    for (int signal = 1; signal < 32; ++signal)
        if (struct sigaction action{}; sigaction(signal, nullptr, &action) == 0)
            found.push_back(reinterpret_cast<const void*>(action.sa_handler));
    return found;
}

void writeThroughMapping(const std::filesystem::path& file, std::string_view bytes)
{
    const Descriptor opened(open(file.c_str(), O_RDWR | O_CLOEXEC));
    resize_file(file, bytes.size());
    std::this_thread::sleep_for(std::chrono::milliseconds(200));
    void* mapped = mmap(nullptr, bytes.size(), PROT_WRITE, MAP_SHARED, opened.number(), 0);
    requireResource(mapped != MAP_FAILED);
    std::ranges::copy(bytes, static_cast<char*>(mapped));
    munmap(mapped, bytes.size());
}

void withFileSizeLimit(std::size_t bytes, const std::function<void()>& steps)
{
    rlimit original{};
    getrlimit(RLIMIT_FSIZE, &original);
    const rlimit tight{bytes, original.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &tight);
    steps();
    setrlimit(RLIMIT_FSIZE, &original);
    std::ignore = std::signal(SIGXFSZ, handler);
}

void makeLink(const std::filesystem::path& target, const std::filesystem::path& link)
{
    create_symlink(target, link);
}

std::shared_ptr<void> holdOpen(const std::filesystem::path& file)
{
    return std::make_shared<Descriptor>(open(file.c_str(), O_RDONLY | O_CLOEXEC));
}

} // namespace terrane::testing
