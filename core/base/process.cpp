#include "base/process.hpp"

#include "base/result.hpp"
#include "base/system.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>
#include <fstream>

namespace terrane {
namespace {

constexpr int childsLink = 3;
constexpr std::size_t maxFiles = 2;

thread_local std::atomic<std::uint32_t>* crashFlag = nullptr;

void require(bool succeeded)
{
    if (!succeeded)
        throwError("the system refused a resource: {}", std::generic_category().message(errno));
}

/// A message's header, with room for its files.
struct Envelope {
    explicit Envelope(std::uint64_t& value) : content{&value, sizeof(value)}
    {
        header.msg_iov = &content;
        header.msg_iovlen = 1;
        header.msg_control = control.data();
        header.msg_controllen = control.size();
    }

    iovec content;
    alignas(cmsghdr) std::array<char, CMSG_SPACE(maxFiles * sizeof(int))> control{};
    msghdr header{};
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

std::pair<Link, Link> Link::pair()
{
    std::array<int, 2> ends{};
    require(socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()) == 0);
    return {Link(Descriptor(ends[0])), Link(Descriptor(ends[1]))};
}

bool Link::send(std::uint64_t value, std::span<const int> files) const
{
    Envelope envelope(value);
    cmsghdr* rights = CMSG_FIRSTHDR(&envelope.header);
    rights->cmsg_level = SOL_SOCKET;
    rights->cmsg_type = SCM_RIGHTS;
    rights->cmsg_len = CMSG_LEN(files.size_bytes());
    std::ranges::copy(std::as_bytes(files), reinterpret_cast<std::byte*>(CMSG_DATA(rights)));
    envelope.header.msg_controllen = files.empty() ? 0 : CMSG_SPACE(files.size_bytes());
    return TEMP_FAILURE_RETRY(sendmsg(number(), &envelope.header, MSG_NOSIGNAL)) > 0;
}

std::optional<Link::Message> Link::receive() const
{
    Message message;
    Envelope envelope(message.value);
    if (TEMP_FAILURE_RETRY(recvmsg(number(), &envelope.header, MSG_CMSG_CLOEXEC)) <= 0)
        return std::nullopt;
    if (const cmsghdr* rights = CMSG_FIRSTHDR(&envelope.header))
        for (std::size_t at = 0; CMSG_LEN(at) < rights->cmsg_len; at += sizeof(int)) {
            int file = 0;
            std::memcpy(&file, CMSG_DATA(rights) + at, sizeof(file));
            message.files.emplace_back(file);
        }
    return message;
}

bool Link::ready(std::chrono::milliseconds patience) const
{
    pollfd watched{number(), POLLIN, 0};
    return poll(&watched, 1, static_cast<int>(patience.count())) > 0;
}

Descriptor SharedMemory::create(std::size_t size)
{
    Descriptor file(memfd_create("terrane", MFD_CLOEXEC));
    require(ftruncate(file.number(), static_cast<off_t>(size)) == 0);
    return file;
}

SharedMemory::SharedMemory(const Descriptor& file)
{
    struct stat status{};
    require(fstat(file.number(), &status) == 0);
    const auto size = static_cast<std::size_t>(status.st_size);
    void* start = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED, file.number(), 0);
    require(start != MAP_FAILED);
    bytes_ = {static_cast<std::byte*>(start), size};
}

SharedMemory::~SharedMemory()
{
    munmap(bytes_.data(), bytes_.size());
}

ChildProcess::ChildProcess(const std::filesystem::path& program, const Link& link)
{
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, link.number(), childsLink);
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&files, STDERR_FILENO, STDOUT_FILENO);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);

    std::string name = program;
    const std::array<char*, 2> arguments{name.data(), nullptr};
    const int error = posix_spawn(&id_, name.c_str(), &files, &attributes, arguments.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    if (error != 0)
        throwError("cannot start {}: {}", name, std::generic_category().message(error));
}

ChildProcess::~ChildProcess()
{
    if (id_ != 0)
        std::ignore = attempt([this] { end(); });
}

std::size_t ChildProcess::residentBytes() const
{
    return terrane::residentBytes(std::to_string(id_));
}

std::string ChildProcess::end()
{
    const int id = std::exchange(id_, 0);
    kill(-id, SIGKILL);
    kill(id, SIGKILL); // in case it has left its group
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

Link linkToParent()
{
    require(fcntl(childsLink, F_SETFD, FD_CLOEXEC) == 0);
    std::ofstream("/proc/self/oom_score_adj") << 1000;
    setvbuf(stdout, nullptr, _IOLBF, 0); // it will be killed, with no chance to flush
    return Link(Descriptor(childsLink));
}

void endOwnGroup()
{
    kill(-getpid(), SIGKILL);
    std::_Exit(0);
}

CrashMark::CrashMark(std::atomic<std::uint32_t>& flag) : stack_(std::size_t{64} << 10)
{
    crashFlag = &flag;
    const stack_t stack{stack_.data(), 0, stack_.size()};
    stack_t before{};
    sigaltstack(&stack, &before);
    stackBefore_ = before.ss_sp;
    sizeBefore_ = before.ss_size;

    struct sigaction action{};
    action.sa_flags = static_cast<int>(SA_ONSTACK | SA_RESETHAND);
    action.sa_handler = [](int signal) {
        if (crashFlag)
            *crashFlag = 1;
        raise(signal);
    };
    for (const int signal : {SIGSEGV, SIGABRT, SIGFPE, SIGILL, SIGBUS, SIGTRAP})
        sigaction(signal, &action, nullptr);
}

CrashMark::~CrashMark()
{
    const stack_t before{stackBefore_, stackBefore_ ? 0 : static_cast<int>(SS_DISABLE), sizeBefore_};
    sigaltstack(&before, nullptr);
    crashFlag = nullptr;
}

} // namespace terrane
