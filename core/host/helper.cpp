#include "host/helper.hpp"

#include "base/system.hpp"
#include "host/plugin_file.hpp"

#include <QDir>
#include <QScopeGuard>

namespace terrane {

using namespace std::chrono_literals;

Helper::Helper(HelperLimits limits) : Helper(limits, Link::pair()) {}

Helper::Helper(HelperLimits limits, std::pair<Link, Link> links)
    : limits_(limits),
      lifeline_(std::move(links.first)),
      process_(executableFolder() / "terrane-helper", links.second),
      scratchPrefix_(scratchPrefixOf(process_.id())),
      supervisor_([this](const std::stop_token& stop) { supervise(stop); })
{
}

/// One that died while trying a cache backend has left its scratch folder behind.
Helper::~Helper()
{
    const std::scoped_lock lock(mutex_);
    if (death_)
        for (const QFileInfo& left : QDir::temp().entryInfoList({scratchPrefix_ + '*'}, QDir::Dirs | QDir::NoSymLinks))
            QDir(left.filePath()).removeRecursively();
}

Helper::Lane& Helper::borrow(const Call& call)
{
    const std::scoped_lock lock(mutex_);
    auto lane = std::ranges::find(lanes_, Lane::State::Idle, &Lane::state);
    if (lane == lanes_.end() || call.extraBytes > 0) {
        auto [ours, theirs] = Link::pair();
        const Descriptor memory = SharedMemory::create(Channel::usualBytes + call.extraBytes);
        // If the helper is dead, the new channel is closed from the start.
        lifeline_.send(0, std::array{theirs.number(), memory.number()});
        lane = lanes_.emplace(lanes_.end(), std::move(ours), memory);
    }
    lane->state = Lane::State::Busy;
    lane->task = call.task;
    lane->silence = {};
    lane->channel.flags().cancelled = 0;
    if (std::exchange(asleep_, false))
        called_.notify_one();
    return *lane;
}

/// False if it is stopped, and the plugin takes no notice.
bool Helper::awaitAnswer(const Channel& channel, const std::stop_token& stop)
{
    while (!channel.ready(10ms))
        if (stop.stop_requested()) {
            channel.flags().cancelled = 1;
            return channel.ready(200ms);
        }
    return true;
}

std::optional<Helper::Death> Helper::call(const Call& call)
{
    Lane& lane = borrow(call);
    auto afterwards = Lane::State::Idle;
    const auto giveBack = qScopeGuard([&] {
        const std::scoped_lock lock(mutex_);
        lane.state = afterwards;
    });
    WireWriter question(lane.channel.body());
    call.ask(question);
    lane.channel.send(question);
    if (!awaitAnswer(lane.channel, call.stop)) {
        afterwards = Lane::State::Abandoned;
        throwError("it was cancelled");
    }
    std::optional<WireReader> answer = lane.channel.receive();
    if (!answer)
        return mourn(call.task);
    if (!answer->flag())
        throw Exception(answer->text());
    call.read(*answer);
    return std::nullopt;
}

/// `task` is blamed unless the helper marked another before it died.
Helper::Death Helper::mourn(const std::string& task)
{
    const std::scoped_lock lock(mutex_);
    if (!death_) {
        const auto marked =
            std::ranges::find_if(lanes_, [](const Lane& lane) { return lane.channel.flags().crashed != 0; });
        death_ = Death{marked == lanes_.end() ? task : marked->task, "it " + process_.end()};
    }
    return *death_;
}

void Helper::supervise(const std::stop_token& stop)
{
    std::unique_lock lock(mutex_);
    // Time in which either process was suspended is not the plugin's, so a long gap between two looks counts as short.
    constexpr Clock::duration longestGap = 250ms;
    for (Clock::duration elapsed{}; !stop.stop_requested() && !death_;) {
        asleep_ = !inspect(elapsed);
        elapsed = {};
        if (asleep_) {
            called_.wait(lock, stop, [this] { return !asleep_; });
            continue;
        }
        const Clock::time_point start = Clock::now();
        called_.wait_for(lock, stop, 20ms, [] { return false; });
        if (!isPaused(process_.id()))
            elapsed = std::min(Clock::now() - start, longestGap);
    }
}

/// Kills the helper if it has passed a limit. False if it has nothing to do.
bool Helper::inspect(Clock::duration elapsed)
{
    const Lane* quietest = nullptr;
    for (Lane& lane : lanes_) {
        if (lane.state == Lane::State::Abandoned && lane.channel.ready()) {
            lane.channel.receive();
            lane.state = Lane::State::Idle;
        }
        if (lane.state == Lane::State::Idle)
            continue;
        if (const std::uint32_t progress = lane.channel.flags().progress;
            std::exchange(lane.progress, progress) != progress || lane.channel.ready())
            lane.silence = {};
        else
            lane.silence += elapsed;
        if (!quietest || lane.silence > quietest->silence)
            quietest = &lane;
    }
    if (!quietest)
        return false;
    if (quietest->silence > limits_.silence)
        death_ = Death{quietest->task,
                       std::format("it made no progress for {:g} s, so it may be in an endless loop",
                                   std::chrono::duration<double>(limits_.silence).count()),
                       true};
    else if (process_.residentBytes() >> 20 >= limits_.mebibytes)
        death_ = Death{quietest->task, std::format("it took more than {} MiB of memory", limits_.mebibytes), true};
    if (death_)
        process_.end();
    return true;
}

} // namespace terrane
