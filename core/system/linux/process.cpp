#include "system/process.hpp"

#include "base/result.hpp"
#include "system/linux/descriptor.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>
#include <fstream>
#include <sstream>

namespace terrane {
namespace {

constexpr int lifelineInChild = 3;

std::pair<Descriptor, Descriptor> socketPair()
{
    std::array<int, 2> ends{};
    requireResource(socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()) == 0);
    return {Descriptor(ends[0]), Descriptor(ends[1])};
}

std::size_t sizeOfFile(const Descriptor& file)
{
    struct stat status{};
    requireResource(fstat(file.number(), &status) == 0);
    return static_cast<std::size_t>(status.st_size);
}

struct ProcessStatus {
    char state = 0;
    unsigned flags = 0;
};

ProcessStatus statusOf(int processId)
{
    std::string line;
    std::getline(std::ifstream(std::format("/proc/{}/stat", processId)), line);
    ProcessStatus status;
    int skipped = 0;
    // The fields follow the program's name, which may hold spaces and brackets.
    std::istringstream(line.substr(line.rfind(')') + 1)) >> status.state >> skipped >> skipped >> skipped >> skipped >>
        skipped >> status.flags;
    return status;
}

/// The message that hands a connection's socket and memory to a helper.
struct Handover {
    using Files = std::array<int, 2>;

    char content = 0;
    iovec part{&content, sizeof(content)};
    alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(Files))> control{};
    msghdr header{nullptr, 0, &part, 1, control.data(), control.size(), 0};
};

} // namespace

struct Connection::State {
    Descriptor socket;
    std::shared_ptr<void> mapping;
};

/// A helper ends itself when its lifeline closes, which happens however this process dies.
struct ChildProcess::State {
    int id = 0;
    std::optional<Descriptor> lifeline, output;
};

struct ParentProcess::State {
    Descriptor lifeline{lifelineInChild};
};

namespace {

Connection connectionOver(Descriptor socket, const Descriptor& memory)
{
    const std::size_t size = sizeOfFile(memory);
    void* start = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED, memory.number(), 0);
    requireResource(start != MAP_FAILED);
    std::shared_ptr<void> mapping(start, [size](void* mapped) { munmap(mapped, size); });
    return {std::make_shared<const Connection::State>(std::move(socket), std::move(mapping)),
            {static_cast<std::byte*>(start), size}};
}

} // namespace

void Connection::send(std::uint64_t value) const
{
    TEMP_FAILURE_RETRY(::send(state_->socket.number(), &value, sizeof(value), MSG_NOSIGNAL));
}

std::optional<std::uint64_t> Connection::receive() const
{
    std::uint64_t value = 0;
    if (TEMP_FAILURE_RETRY(recv(state_->socket.number(), &value, sizeof(value), 0)) <= 0)
        return std::nullopt;
    return value;
}

bool Connection::ready(std::chrono::milliseconds timeout) const
{
    pollfd watched{state_->socket.number(), POLLIN, 0};
    return poll(&watched, 1, static_cast<int>(timeout.count())) > 0;
}

ChildProcess::ChildProcess(std::vector<std::string> command, Role role, const std::filesystem::path& workingFolder)
    : state_(std::make_unique<State>())
{
    precondition(!command.empty());
    std::vector<char*> arguments(command.size() + 1);
    std::ranges::transform(command, arguments.begin(), [](std::string& word) { return word.data(); });
    std::optional<Descriptor> childsEnd;
    int outputNumber = STDERR_FILENO;
    std::optional<Descriptor> childsOutput;
    if (role == Role::CapturedHelper) {
        std::array<int, 2> ends{};
        requireResource(pipe2(ends.data(), O_CLOEXEC) == 0);
        state_->output.emplace(ends[0]);
        outputNumber = childsOutput.emplace(ends[1]).number();
    }
    if (role != Role::Tool) {
        auto [ours, theirs] = socketPair();
        state_->lifeline.emplace(std::move(ours));
        childsEnd.emplace(std::move(theirs));
    } else { // A pipe would fill up unless someone read it meanwhile.
        outputNumber = state_->output.emplace(memfd_create("terrane", MFD_CLOEXEC)).number();
    }

    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);

    if (role == Role::SilentHelper)
        posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    else
        posix_spawn_file_actions_adddup2(&files, outputNumber, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&files, STDOUT_FILENO, STDERR_FILENO);
    if (childsEnd) // This comes after the output, whose pipe may have that number.
        posix_spawn_file_actions_adddup2(&files, childsEnd->number(), lifelineInChild);
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addclosefrom_np(&files, childsEnd ? lifelineInChild + 1 : lifelineInChild);
    if (!workingFolder.empty())
        posix_spawn_file_actions_addchdir_np(&files, workingFolder.c_str());
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    if (role != Role::Tool)
        posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    const int error = posix_spawnp(&state_->id, arguments.front(), &files, &attributes, arguments.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    if (error != 0)
        throwError(ErrorCode::Io, "cannot start {}: {}", command.front(), std::generic_category().message(error));
}

ChildProcess::~ChildProcess()
{
    if (state_->id != 0)
        std::ignore = attempt([this] { end(); });
}

Connection ChildProcess::connect(std::size_t sharedBytes) const
{
    auto [ours, theirs] = socketPair();
    const Descriptor memory(memfd_create("terrane", MFD_CLOEXEC));
    requireResource(ftruncate(memory.number(), static_cast<off_t>(sharedBytes)) == 0);
    const Handover::Files files{theirs.number(), memory.number()};
    Handover handover;
    cmsghdr* rights = CMSG_FIRSTHDR(&handover.header);
    rights->cmsg_level = SOL_SOCKET;
    rights->cmsg_type = SCM_RIGHTS;
    rights->cmsg_len = CMSG_LEN(sizeof(files));
    std::memcpy(CMSG_DATA(rights), files.data(), sizeof(files));
    if (const std::optional<Descriptor>& lifeline = state_->lifeline)
        TEMP_FAILURE_RETRY(sendmsg(lifeline->number(), &handover.header, MSG_NOSIGNAL));
    return connectionOver(std::move(ours), memory);
}

bool ChildProcess::wait(const std::stop_token& stop) const
{
    precondition(state_->id != 0);
    // WNOWAIT leaves the process for `end` to reap, so its id cannot be reused before this kills it.
    const std::stop_callback killer(stop, [this] { kill(state_->id, SIGKILL); });
    siginfo_t outcome{};
    TEMP_FAILURE_RETRY(waitid(P_PID, state_->id, &outcome, WEXITED | WNOWAIT));
    return outcome.si_code == CLD_EXITED && outcome.si_status == 0;
}

std::string ChildProcess::output() const
{
    const std::optional<Descriptor>& file = state_->output;
    if (!file)
        return {};
    std::string text(sizeOfFile(*file), '\0');
    requireResource(pread(file->number(), text.data(), text.size(), 0) >= 0);
    return text;
}

bool ChildProcess::isPaused() const
{
    const char state = statusOf(state_->id).state;
    return state == 'T' || state == 't';
}

std::size_t ChildProcess::residentBytes() const
{
    // `posix_spawn` can return while the child still shares our memory. The kernel's PF_FORKNOEXEC is set until then.
    constexpr unsigned hasNotExecuted = 0x40;
    return (statusOf(state_->id).flags & hasNotExecuted) != 0 ? 0 : residentBytesOf(state_->id);
}

std::string ChildProcess::end()
{
    precondition(state_->id != 0); // An id of 0 would kill our own process group.
    const int id = std::exchange(state_->id, 0);
    kill(-id, SIGKILL);
    kill(id, SIGKILL); // It may not be in a group of its own.
    int status = 0;
    TEMP_FAILURE_RETRY(waitpid(id, &status, 0));
    if (WIFEXITED(status))
        return std::format("ended its process with status {}", WEXITSTATUS(status));
    const int signal = WTERMSIG(status);
    switch (signal) {
    case SIGSEGV: return "crashed with SIGSEGV, a bad memory access";
    case SIGABRT: return "crashed with SIGABRT, from abort() or a failed assertion";
    case SIGFPE: return "crashed with SIGFPE, such as from dividing by zero";
    case SIGILL: return "crashed with SIGILL, an illegal instruction";
    case SIGBUS: return "crashed with SIGBUS, a bad memory access";
    case SIGKILL: return "was killed with SIGKILL, perhaps for lack of memory";
    default: return std::format("was ended by signal {}", signal);
    }
}

OutputReader::Source OutputReader::sourceOf(ChildProcess& helper)
{
    std::optional<Descriptor>& output = helper.state_->output;
    if (!output)
        return {};
    return [pipe = std::make_shared<Descriptor>(*std::move(output))](
               std::span<char> buffer) -> std::optional<std::size_t> {
        if (pollfd watched{pipe->number(), POLLIN, 0}; poll(&watched, 1, 200) <= 0)
            return 0;
        const ssize_t count = TEMP_FAILURE_RETRY(read(pipe->number(), buffer.data(), buffer.size()));
        return count > 0 ? std::optional<std::size_t>(count) : std::nullopt;
    };
}

ParentProcess::ParentProcess() : state_(std::make_shared<const State>())
{
    requireResource(fcntl(lifelineInChild, F_SETFD, FD_CLOEXEC) == 0);
    std::ofstream("/proc/self/oom_score_adj") << 1000;
    setvbuf(stdout, nullptr, _IOLBF, 0); // A helper is killed, so it never flushes at exit.
}

Connection ParentProcess::accept() const
{
    Handover handover;
    if (TEMP_FAILURE_RETRY(recvmsg(state_->lifeline.number(), &handover.header, MSG_CMSG_CLOEXEC)) <= 0) {
        kill(-getpid(), SIGKILL);
        std::_Exit(0);
    }
    Handover::Files files{};
    const cmsghdr* rights = CMSG_FIRSTHDR(&handover.header);
    if (rights == nullptr || rights->cmsg_len != CMSG_LEN(sizeof(files)))
        throwError(ErrorCode::Io, "a connection arrived without its files");
    std::memcpy(files.data(), CMSG_DATA(rights), sizeof(files));
    return connectionOver(Descriptor(files[0]), Descriptor(files[1]));
}

} // namespace terrane
