#pragma once

// Starts other programs and talks to helpers. Every function throws if the system refuses a resource.
//
// This calls the system directly. Boost.Process is a compiled library that is not available for MinGW, and it forks,
// which is slow in a process as large as the editor. Boost.Interprocess shares memory by name, which outlives a crash.

#include <array>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <thread>
#include <utility>
#include <vector>

namespace terrane {

/// Owns an open file of any kind. Only core/base uses it.
class Descriptor {
public:
    /// Takes the result of a system call, and throws that call's error if it is negative.
    explicit Descriptor(int number);
    Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
    Descriptor& operator=(Descriptor&&) = delete;
    ~Descriptor();

    int number() const { return number_; }

private:
    int number_;
};

/// One end of a connection between two processes, which share some memory and send each other numbers.
class Connection {
public:
    Connection(Descriptor socket, const Descriptor& memory);

    /// The memory starts as zeros, and only the pages that are used take room.
    std::span<std::byte> memory() const { return {memory_.get(), memory_.get_deleter().size}; }
    /// Does nothing if the other end is closed.
    void send(std::uint64_t value) const;
    /// Waits for a number. Returns nothing if the other end is closed.
    std::optional<std::uint64_t> receive() const;
    /// Returns true as soon as `receive` would not wait, or false after the timeout.
    bool ready(std::chrono::milliseconds timeout = {}) const;

private:
    struct Unmap {
        std::size_t size;
        void operator()(std::byte* start) const;
    };

    Descriptor socket_;
    std::unique_ptr<std::byte, Unmap> memory_{nullptr, {0}};
};

/// The one way to start a program. The program has no input, inherits no open file, and is killed with this object.
class ChildProcess {
public:
    enum class Role : std::uint8_t {
        /// It uses `ParentProcess`, prints to our standard error, and has a process group of its own.
        Helper,
        /// It is a helper whose output is discarded.
        SilentHelper,
        /// It is a helper whose output goes to an `OutputReader`.
        CapturedHelper,
        /// It runs to its end, as a compiler does. What it prints is captured, and Ctrl+C reaches it.
        Tool,
    };

    /// `command` is the program, which is looked up in PATH if it has no folder, and then its arguments.
    ChildProcess(std::vector<std::string> command, Role role, const std::filesystem::path& workingFolder = {});
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;
    ~ChildProcess();

    /// Opens a connection to a helper. If the helper is dead, the connection is closed from the start.
    Connection connect(std::size_t sharedBytes) const;
    /// Waits for the program to end, and returns whether it succeeded. A stop request kills it.
    bool wait(const std::stop_token& stop = {}) const;
    /// Returns what a tool has printed on both of its streams.
    std::string output() const;
    std::size_t residentBytes() const;
    /// Returns whether a signal or a debugger has paused the program.
    bool isPaused() const;
    /// Kills the program unless it has ended, and describes its end, as in "crashed with SIGSEGV". Call at most once.
    std::string end();

private:
    friend class OutputReader;

    int id_ = 0;
    /// A helper ends itself when its lifeline closes, which happens however this process dies.
    std::optional<Descriptor> lifeline_, output_;
};

/// Passes on what a captured helper prints, a line or more at a time, and copies it to our standard error. It should
/// outlive the helper, so that nothing is lost.
class OutputReader {
public:
    using Listener = std::function<void(std::string_view)>;

    OutputReader(ChildProcess& helper, Listener listener);

private:
    std::jthread thread_;
};

/// A helper's view of the process that started it.
class ParentProcess {
public:
    /// Also makes this process the first that the system kills for lack of memory.
    ParentProcess();

    /// Waits for the parent to `connect`. If the parent has gone, this ends the process and all that it has started.
    Connection accept() const;

private:
    Descriptor lifeline_;
};

/// What a thread leaves in shared memory as it crashes.
struct CrashRecord {
    static constexpr std::size_t maxFrames = 24;

    std::atomic<std::uint32_t> hasCrashed, frameCount;
    /// These are offsets in the traced library, from the innermost call outward.
    std::array<std::atomic<std::uint64_t>, maxFrames> frames;
};

/// While this object lives, a fatal signal in its thread fills a record before it ends the process.
class CrashMarker {
public:
    explicit CrashMarker(CrashRecord& record);
    CrashMarker(const CrashMarker&) = delete;
    CrashMarker& operator=(const CrashMarker&) = delete;
    ~CrashMarker();

    /// Has every thread record the frames of the library that holds this address.
    static void trace(const void* inLibrary);

private:
    /// The handler needs a stack of its own, since the thread's may have overflowed.
    std::vector<std::byte> stack_;
    void* previousStack_ = nullptr;
    std::size_t previousStackSize_ = 0;
};

} // namespace terrane
