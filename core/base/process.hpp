#pragma once

// The system calls that a helper process needs, on both of its sides. A failure to set one up throws Exception.

#include <atomic>
#include <chrono>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace terrane {

/// An open file of any kind. No other program inherits it.
class Descriptor {
public:
    /// Takes what a system call returned, and aborts with its error if that is negative.
    explicit Descriptor(int number);
    Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
    Descriptor& operator=(Descriptor&&) = delete;
    ~Descriptor();

    int number() const { return number_; }

private:
    int number_;
};

/// One end of a connection between two processes, which carries numbers and open files.
class Link {
public:
    struct Message {
        std::uint64_t value = 0;
        std::vector<Descriptor> files;
    };

    static std::pair<Link, Link> pair();
    explicit Link(Descriptor socket) : socket_(std::move(socket)) {}

    /// False if the other end is closed. At most two files.
    bool send(std::uint64_t value, std::span<const int> files = {}) const;
    /// Waits. Nothing if the other end is closed.
    std::optional<Message> receive() const;
    /// True once `receive` would not wait.
    bool ready(std::chrono::milliseconds patience) const;
    int number() const { return socket_.number(); }

private:
    Descriptor socket_;
};

/// Starts as zeros. Only the pages that are used take memory.
class SharedMemory {
public:
    static Descriptor create(std::size_t size);

    explicit SharedMemory(const Descriptor& file);
    SharedMemory(const SharedMemory&) = delete;
    SharedMemory& operator=(const SharedMemory&) = delete;
    ~SharedMemory();

    std::span<std::byte> bytes() const { return bytes_; }

private:
    std::span<std::byte> bytes_;
};

/// A program in a process group of its own, with no input, whose output goes to our standard error.
class ChildProcess {
public:
    /// The child finds `link` through `linkToParent`.
    ChildProcess(const std::filesystem::path& program, const Link& link);
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;
    ~ChildProcess();

    /// 0 once it has ended.
    int id() const { return id_; }
    std::size_t residentBytes() const;
    /// Kills the group and waits. Says how the child ended, which may have been before, as in "crashed with SIGSEGV".
    /// At most once.
    std::string end();

private:
    int id_ = 0;
};

/// In a child. It also becomes the first that the system kills for lack of memory.
Link linkToParent();
/// In a child: ends it, with whatever it started, whatever its other threads are doing.
[[noreturn]] void endOwnGroup();

/// While it lives, a fatal signal in this thread sets a flag before it ends the process.
class CrashMark {
public:
    explicit CrashMark(std::atomic<std::uint32_t>& flag);
    CrashMark(const CrashMark&) = delete;
    CrashMark& operator=(const CrashMark&) = delete;
    ~CrashMark();

private:
    /// The thread's own may be what overflowed.
    std::vector<std::byte> stack_;
    void* stackBefore_ = nullptr;
    std::size_t sizeBefore_ = 0;
};

} // namespace terrane
