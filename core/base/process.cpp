#include "base/process.hpp"

#include "base/result.hpp"
#include "base/system.hpp"

#include <dlfcn.h>
#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>
#include <unwind.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>
#include <fstream>
#include <sstream>

namespace terrane {
namespace {

constexpr int lifelineInChild = 3;

/// These are global because a signal handler takes no argument of ours.
thread_local CrashRecord* crashRecord = nullptr;
std::atomic<std::uintptr_t> tracedLibrary = 0;

std::uintptr_t libraryHolding(const void* address)
{
    Dl_info found{};
    return dladdr(address, &found) != 0 ? std::bit_cast<std::uintptr_t>(found.dli_fbase) : 0;
}

/// Neither call is promised to be safe in a signal handler, but the process is ending, and its host ends it if it
/// hangs.
void recordFrames()
{
    constexpr int maxDepth = 200;
    int depth = 0;
    _Unwind_Backtrace(
        [](_Unwind_Context* frame, void* count) {
            int isExact = 0;
            // A return address lies just after its call.
            const std::uintptr_t address = _Unwind_GetIPInfo(frame, &isExact) - (isExact != 0 ? 0 : 1);
            if (libraryHolding(std::bit_cast<const void*>(address)) == tracedLibrary) {
                crashRecord->frames[crashRecord->frameCount] = address - tracedLibrary;
                ++crashRecord->frameCount;
            }
            const bool goesOn =
                ++*static_cast<int*>(count) < maxDepth && crashRecord->frameCount < CrashRecord::maxFrames;
            return goesOn ? _URC_NO_REASON : _URC_END_OF_STACK;
        },
        &depth);
}

void require(bool succeeded)
{
    if (!succeeded)
        throwError(ErrorCode::Io, "the system refused a resource: {}", std::generic_category().message(errno));
}

std::pair<Descriptor, Descriptor> socketPair()
{
    std::array<int, 2> ends{};
    require(socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()) == 0);
    return {Descriptor(ends[0]), Descriptor(ends[1])};
}

std::size_t sizeOfFile(const Descriptor& file)
{
    struct stat status{};
    require(fstat(file.number(), &status) == 0);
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

Descriptor::Descriptor(int number) : number_(number)
{
    require(number >= 0);
}

Descriptor::~Descriptor()
{
    if (number_ >= 0)
        close(number_);
}

Connection::Connection(Descriptor socket, const Descriptor& memory) : socket_(std::move(socket))
{
    const std::size_t size = sizeOfFile(memory);
    void* start = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED, memory.number(), 0);
    require(start != MAP_FAILED);
    memory_ = {static_cast<std::byte*>(start), {size}};
}

void Connection::Unmap::operator()(std::byte* start) const
{
    munmap(start, size);
}

void Connection::send(std::uint64_t value) const
{
    TEMP_FAILURE_RETRY(::send(socket_.number(), &value, sizeof(value), MSG_NOSIGNAL));
}

std::optional<std::uint64_t> Connection::receive() const
{
    std::uint64_t value = 0;
    if (TEMP_FAILURE_RETRY(recv(socket_.number(), &value, sizeof(value), 0)) <= 0)
        return std::nullopt;
    return value;
}

bool Connection::ready(std::chrono::milliseconds timeout) const
{
    pollfd watched{socket_.number(), POLLIN, 0};
    return poll(&watched, 1, static_cast<int>(timeout.count())) > 0;
}

ChildProcess::ChildProcess(std::vector<std::string> command, Role role, const std::filesystem::path& workingFolder)
{
    precondition(!command.empty());
    std::vector<char*> arguments(command.size() + 1);
    std::ranges::transform(command, arguments.begin(), [](std::string& word) { return word.data(); });
    std::optional<Descriptor> childsEnd;
    int outputNumber = STDERR_FILENO;
    std::optional<Descriptor> childsOutput;
    if (role == Role::CapturedHelper) {
        std::array<int, 2> ends{};
        require(pipe2(ends.data(), O_CLOEXEC) == 0);
        output_.emplace(ends[0]);
        outputNumber = childsOutput.emplace(ends[1]).number();
    }
    if (role != Role::Tool) {
        auto [ours, theirs] = socketPair();
        lifeline_.emplace(std::move(ours));
        childsEnd.emplace(std::move(theirs));
    } else { // A pipe would fill up unless someone read it meanwhile.
        outputNumber = output_.emplace(memfd_create("terrane", MFD_CLOEXEC)).number();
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
    const int error = posix_spawnp(&id_, arguments.front(), &files, &attributes, arguments.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    if (error != 0)
        throwError(ErrorCode::Io, "cannot start {}: {}", command.front(), std::generic_category().message(error));
}

ChildProcess::~ChildProcess()
{
    if (id_ != 0)
        std::ignore = attempt([this] { end(); });
}

Connection ChildProcess::connect(std::size_t sharedBytes) const
{
    auto [ours, theirs] = socketPair();
    const Descriptor memory(memfd_create("terrane", MFD_CLOEXEC));
    require(ftruncate(memory.number(), static_cast<off_t>(sharedBytes)) == 0);
    const Handover::Files files{theirs.number(), memory.number()};
    Handover handover;
    cmsghdr* rights = CMSG_FIRSTHDR(&handover.header);
    rights->cmsg_level = SOL_SOCKET;
    rights->cmsg_type = SCM_RIGHTS;
    rights->cmsg_len = CMSG_LEN(sizeof(files));
    std::memcpy(CMSG_DATA(rights), files.data(), sizeof(files));
    if (lifeline_)
        TEMP_FAILURE_RETRY(sendmsg(lifeline_->number(), &handover.header, MSG_NOSIGNAL));
    return {std::move(ours), memory};
}

bool ChildProcess::wait(const std::stop_token& stop) const
{
    precondition(id_ != 0);
    // WNOWAIT leaves the process for `end` to reap, so its id cannot be reused before this kills it.
    const std::stop_callback killer(stop, [this] { kill(id_, SIGKILL); });
    siginfo_t outcome{};
    TEMP_FAILURE_RETRY(waitid(P_PID, id_, &outcome, WEXITED | WNOWAIT));
    return outcome.si_code == CLD_EXITED && outcome.si_status == 0;
}

std::string ChildProcess::output() const
{
    if (!output_)
        return {};
    std::string text(sizeOfFile(*output_), '\0');
    require(pread(output_->number(), text.data(), text.size(), 0) >= 0);
    return text;
}

bool ChildProcess::isPaused() const
{
    const char state = statusOf(id_).state;
    return state == 'T' || state == 't';
}

std::size_t ChildProcess::residentBytes() const
{
    // `posix_spawn` can return while the child still shares our memory. The kernel's PF_FORKNOEXEC is set until then.
    constexpr unsigned hasNotExecuted = 0x40;
    return (statusOf(id_).flags & hasNotExecuted) != 0 ? 0 : terrane::residentBytes(std::to_string(id_));
}

std::string ChildProcess::end()
{
    precondition(id_ != 0); // An id of 0 would kill our own process group.
    const int id = std::exchange(id_, 0);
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

OutputReader::OutputReader(ChildProcess& helper, Listener listener)
{
    if (!helper.output_)
        return;
    thread_ =
        std::jthread([pipe = std::move(*helper.output_), listener = std::move(listener)](const std::stop_token& stop) {
            std::string pending;
            std::array<char, 16384> buffer{};
            for (pollfd watched{pipe.number(), POLLIN, 0};;) {
                const bool isLast = stop.stop_requested();
                const bool isReady = poll(&watched, 1, 200) > 0;
                const ssize_t count =
                    isReady ? TEMP_FAILURE_RETRY(read(pipe.number(), buffer.data(), buffer.size())) : 0;
                pending.append(buffer.data(), static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
                const std::size_t whole =
                    count > 0 && pending.size() < 2 * buffer.size() ? pending.rfind('\n') + 1 : pending.size();
                if (whole > 0) {
                    std::ignore = std::fwrite(pending.data(), 1, whole, stderr);
                    listener(std::string_view(pending).substr(0, whole));
                    pending.erase(0, whole);
                }
                if (count <= 0 && (isReady || isLast))
                    return;
            }
        });
}

ParentProcess::ParentProcess() : lifeline_(lifelineInChild)
{
    require(fcntl(lifelineInChild, F_SETFD, FD_CLOEXEC) == 0);
    std::ofstream("/proc/self/oom_score_adj") << 1000;
    setvbuf(stdout, nullptr, _IOLBF, 0); // A helper is killed, so it never flushes at exit.
}

Connection ParentProcess::accept() const
{
    Handover handover;
    if (TEMP_FAILURE_RETRY(recvmsg(lifeline_.number(), &handover.header, MSG_CMSG_CLOEXEC)) <= 0) {
        kill(-getpid(), SIGKILL);
        std::_Exit(0);
    }
    Handover::Files files{};
    const cmsghdr* rights = CMSG_FIRSTHDR(&handover.header);
    if (rights == nullptr || rights->cmsg_len != CMSG_LEN(sizeof(files)))
        throwError(ErrorCode::Io, "a connection arrived without its files");
    std::memcpy(files.data(), CMSG_DATA(rights), sizeof(files));
    return {Descriptor(files[0]), Descriptor(files[1])};
}

CrashMarker::CrashMarker(CrashRecord& record) : stack_(std::size_t{64} << 10)
{
    crashRecord = &record;
    const stack_t stack{stack_.data(), 0, stack_.size()};
    stack_t before{};
    sigaltstack(&stack, &before);
    previousStack_ = before.ss_sp;
    previousStackSize_ = before.ss_size;

    struct sigaction action{};
    action.sa_flags = static_cast<int>(SA_ONSTACK | SA_RESETHAND);
    action.sa_handler = [](int signal) {
        if (crashRecord != nullptr && crashRecord->hasCrashed.exchange(1) == 0 && tracedLibrary != 0)
            recordFrames();
        raise(signal);
    };
    for (const int signal : {SIGSEGV, SIGABRT, SIGFPE, SIGILL, SIGBUS, SIGTRAP})
        sigaction(signal, &action, nullptr);
}

CrashMarker::~CrashMarker()
{
    const stack_t before{previousStack_, previousStack_ ? 0 : static_cast<int>(SS_DISABLE), previousStackSize_};
    sigaltstack(&before, nullptr);
    crashRecord = nullptr;
}

void CrashMarker::trace(const void* inLibrary)
{
    tracedLibrary = libraryHolding(inLibrary);
}

} // namespace terrane
