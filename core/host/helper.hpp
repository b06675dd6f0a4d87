#pragma once

#include "host/channel.hpp"

#include <QString>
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
};

/// A process for plugins to fail in. It is killed when it passes a limit, and with this object. Any thread.
class Helper {
public:
    struct Call {
        /// For messages, such as "the tile at 0,0".
        std::string task;
        std::function<void(WireWriter&)> ask;
        std::function<void(WireReader&)> read;
        std::stop_token stop;
        /// If it may send more than a tile's worth.
        std::size_t extraBytes = 0;
    };

    struct Death {
        std::string task, cause;
        /// It passed a limit, which is too costly to try again.
        bool runaway = false;
    };

    /// Aborts if the system refuses.
    explicit Helper(HelperLimits limits);
    ~Helper();

    /// Nothing if it was answered. Otherwise the helper has died, perhaps of another task. An error in the answer
    /// aborts, as may a stop.
    std::optional<Death> call(const Call& call);

private:
    using Clock = std::chrono::steady_clock;

    struct Lane {
        enum class State : std::uint8_t { Idle, Busy, Abandoned };

        Lane(Link link, const Descriptor& memory) : channel(std::move(link), memory) {}

        Channel channel;
        State state = State::Idle;
        std::string task;
        std::uint32_t progress = 0;
        /// For how long it has been watched without a sign of life.
        Clock::duration silence{};
    };

    Helper(HelperLimits limits, std::pair<Link, Link> links);
    Lane& borrow(const Call& call);
    static bool awaitAnswer(const Channel& channel, const std::stop_token& stop);
    Death mourn(const std::string& task);
    void supervise(const std::stop_token& stop);
    bool inspect(Clock::duration elapsed);

    const HelperLimits limits_;
    /// The helper ends itself when this closes, however the host dies.
    Link lifeline_;
    ChildProcess process_;
    const QString scratchPrefix_;
    std::mutex mutex_;
    std::condition_variable_any called_;
    bool asleep_ = false;
    std::list<Lane> lanes_;
    std::optional<Death> death_;
    std::jthread supervisor_;
};

} // namespace terrane
