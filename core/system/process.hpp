#pragma once

// Starts other programs and talks to helpers. Every function throws if the system refuses a resource.
//
// This calls the system directly. Boost.Process is a compiled library that is not available for MinGW, and it forks,
// which is slow in a process as large as the editor. Boost.Interprocess shares memory by name, which outlives a crash.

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

/// One end of a connection between two processes, which share some memory and take turns to send a number.
class Connection {
public:
    struct State;
    Connection(std::shared_ptr<const State> state, std::span<std::byte> memory)
        : state_(std::move(state)), memory_(memory)
    {
    }

    /// The memory starts as zeros, and only the pages that are used take room.
    std::span<std::byte> memory() const { return memory_; }
    /// Does nothing if the other end is closed.
    void send(std::uint64_t value) const;
    /// Waits for a number. Returns nothing if the other end is closed.
    std::optional<std::uint64_t> receive() const;
    /// Returns true as soon as `receive` would not wait, or false after the timeout.
    bool ready(std::chrono::milliseconds timeout = {}) const;

private:
    std::shared_ptr<const State> state_;
    std::span<std::byte> memory_;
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
    /// Returns whether a signal or a debugger may have paused the program.
    bool isPaused() const;
    /// Kills the program unless it has ended, and describes its end, as in "crashed with SIGSEGV". Call at most once.
    std::string end();

private:
    friend class OutputReader;

    struct State;
    std::unique_ptr<State> state_;
};

/// Passes on what a captured helper prints, a line or more at a time, and copies it to our standard error. It should
/// outlive the helper, so that nothing is lost.
class OutputReader {
public:
    using Listener = std::function<void(std::string_view)>;

    OutputReader(ChildProcess& helper, Listener listener);

private:
    /// Waits a moment for output, and returns how much it has put in the buffer. Returns nothing at the output's end.
    using Source = std::function<std::optional<std::size_t>(std::span<char>)>;
    /// Returns nothing unless the helper is captured.
    static Source sourceOf(ChildProcess& helper);

    std::jthread thread_;
};

/// A helper's view of the process that started it.
class ParentProcess {
public:
    /// Also lets this process crash without a dialog, and be the first that the system kills for lack of memory.
    ParentProcess();

    /// Waits for the parent to `connect`. If the parent has gone, this ends the process and all that it has started.
    Connection accept() const;

private:
    struct State;
    std::shared_ptr<const State> state_;
};

} // namespace terrane
