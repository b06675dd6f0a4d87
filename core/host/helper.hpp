#pragma once

#include "base/parallel.hpp"
#include "host/channel.hpp"

#include <condition_variable>
#include <functional>
#include <list>
#include <mutex>
#include <thread>

namespace terrane {

struct HelperLimits {
    /// How long a call may go without progress.
    std::chrono::milliseconds silence = std::chrono::seconds(10);
    std::size_t mebibytes = 4096;
    /// Otherwise, what the plugin prints is discarded.
    bool mayPrint = true;
    /// If set, this gets what the plugin prints too, on any thread.
    OutputReader::Listener printed{};
};

/// A process that runs a plugin, so that the plugin's faults cannot harm the host. It is killed when it passes a limit,
/// and with this object. Any thread may use it.
class Helper {
public:
    struct Call {
        /// Names the call in messages, as in "the tile at 0,0".
        std::string task;
        std::function<void(WireWriter&)> writeRequest;
        std::function<void(WireReader&)> readReply;
        std::stop_token stop;
        /// The room that the request needs beyond `Channel::defaultBytes`.
        std::size_t extraBytes = 0;
        /// Gets the share that the helper says is done, many times a second once it has said so.
        Progress progress{};
    };

    struct Crash {
        /// The task that is to blame.
        std::string task;
        Error cause;
        /// A helper that passed a limit is too costly to restart.
        bool passedLimit = false;
        /// These are the offsets of the calls in the plugin's library, from the innermost outward.
        std::vector<std::uint64_t> frames{};
    };

    /// Throws if the program cannot be started.
    Helper(const std::filesystem::path& program, HelperLimits limits);

    /// Returns nothing if the call was answered, and otherwise how the helper died, perhaps in another task. Throws an
    /// error that the helper answers with, and may throw after a stop request.
    std::optional<Crash> call(const Call& call);
    /// Returns the largest share that the helper has said is done.
    double done();

private:
    using Clock = std::chrono::steady_clock;

    /// A channel and the state of the call on it. There are as many as there have been calls at once.
    struct Slot {
        /// An abandoned call was cancelled, but the helper is still working on it.
        enum class State : std::uint8_t { Idle, Busy, Abandoned };

        Channel channel;
        State state = State::Idle;
        std::string task{};
        std::uint32_t progress = 0;
        /// How long the call has been watched without progress.
        Clock::duration silence{};
    };

    Slot& acquireSlot(const Call& call);
    static bool awaitReply(const Channel& channel, const Call& call);
    Crash recordCrash(const std::string& task);
    void supervise(const std::stop_token& stop);
    bool enforceLimits(Clock::duration elapsed);

    const HelperLimits limits_;
    std::optional<OutputReader> output_;
    ChildProcess process_;
    std::mutex mutex_;
    std::condition_variable_any called_;
    bool isSupervisorIdle_ = false;
    std::list<Slot> slots_;
    std::optional<Crash> crash_;
    std::jthread supervisor_;
};

} // namespace terrane
