#include "host/helper.hpp"

#include "host/messages.hpp"

#include <boost/scope/defer.hpp>

namespace terrane {

using namespace std::chrono_literals;

namespace {

ChildProcess::Role roleUnder(const HelperLimits& limits)
{
    if (!limits.mayPrint)
        return ChildProcess::Role::SilentHelper;
    return limits.printed ? ChildProcess::Role::CapturedHelper : ChildProcess::Role::Helper;
}

} // namespace

Helper::Helper(const std::filesystem::path& program, HelperLimits limits)
    : limits_(std::move(limits)),
      process_({program.string()}, roleUnder(limits_)),
      supervisor_([this](const std::stop_token& stop) { supervise(stop); })
{
    output_.emplace(process_, limits_.printed);
}

Helper::Slot& Helper::acquireSlot(const Call& call)
{
    const std::scoped_lock lock(mutex_);
    auto slot = std::ranges::find(slots_, Slot::State::Idle, &Slot::state);
    if (slot == slots_.end() || call.extraBytes > 0)
        slot = slots_.insert(slots_.end(), {Channel(process_.connect(Channel::defaultBytes + call.extraBytes))});
    slot->state = Slot::State::Busy;
    slot->task = call.task;
    slot->silence = {};
    slot->channel.flags().cancelled = 0;
    if (std::exchange(isSupervisorIdle_, false))
        called_.notify_one();
    return *slot;
}

/// Returns false if a stop is requested and the plugin ignores it.
bool Helper::awaitReply(const Channel& channel, const Call& call)
{
    while (!channel.ready(10ms)) {
        if (call.stop.stop_requested()) {
            channel.flags().cancelled = 1;
            return channel.ready(200ms);
        }
        if (const std::uint32_t done = channel.flags().done; call.progress && done != 0)
            call.progress(std::min(done / 1e6, 1.0));
    }
    return true;
}

std::optional<Helper::Crash> Helper::call(const Call& call)
{
    Slot& slot = acquireSlot(call);
    auto finalState = Slot::State::Idle;
    const boost::scope::defer_guard release([&] {
        const std::scoped_lock lock(mutex_);
        slot.state = finalState;
    });
    WireWriter request(slot.channel.body());
    call.writeRequest(request);
    slot.channel.send(request);
    if (!awaitReply(slot.channel, call)) {
        finalState = Slot::State::Abandoned;
        throwError(ErrorCode::Cancelled, "it was cancelled");
    }
    std::optional<WireReader> reply = slot.channel.receive();
    if (!reply)
        return recordCrash(call.task);
    std::optional<Error> error;
    (*reply)(error);
    if (error)
        throw Exception(*error);
    call.readReply(*reply);
    return std::nullopt;
}

double Helper::done()
{
    const std::scoped_lock lock(mutex_);
    std::uint32_t most = 0;
    for (const Slot& slot : slots_)
        most = std::max<std::uint32_t>(most, slot.channel.flags().done);
    return std::min(most / 1e6, 1.0);
}

/// Blames `task`, unless the helper marked another call as it crashed.
Helper::Crash Helper::recordCrash(const std::string& task)
{
    const std::scoped_lock lock(mutex_);
    if (!crash_) {
        const auto marked =
            std::ranges::find_if(slots_, [](const Slot& slot) { return slot.channel.flags().crash.hasCrashed != 0; });
        crash_ = Crash{marked == slots_.end() ? task : marked->task, {ErrorCode::PluginFailed, "it " + process_.end()}};
        if (marked != slots_.end()) {
            const CrashRecord& record = marked->channel.flags().crash;
            crash_->frames.assign_range(record.frames | std::views::take(record.frameCount.load()) |
                                        std::views::transform([](const auto& frame) { return frame.load(); }));
        }
    }
    return *crash_;
}

void Helper::supervise(const std::stop_token& stop)
{
    std::unique_lock lock(mutex_);
    // Time in which either process was suspended is not the plugin's, so a long gap between checks counts as short.
    constexpr Clock::duration maxGap = 250ms;
    for (Clock::duration elapsed{}; !stop.stop_requested() && !crash_;) {
        isSupervisorIdle_ = !enforceLimits(elapsed);
        elapsed = {};
        if (isSupervisorIdle_) {
            called_.wait(lock, stop, [this] { return !isSupervisorIdle_; });
            continue;
        }
        const Clock::time_point start = Clock::now();
        called_.wait_for(lock, stop, 20ms, [] { return false; });
        if (!process_.isPaused())
            elapsed = std::min(Clock::now() - start, maxGap);
    }
}

/// Kills the helper if it has passed a limit. Returns false if no call is running.
bool Helper::enforceLimits(Clock::duration elapsed)
{
    const Slot* quietest = nullptr;
    for (Slot& slot : slots_) {
        if (slot.state == Slot::State::Abandoned && slot.channel.ready()) {
            slot.channel.receive();
            slot.state = Slot::State::Idle;
        }
        if (slot.state == Slot::State::Idle)
            continue;
        if (const std::uint32_t progress = slot.channel.flags().progress;
            std::exchange(slot.progress, progress) != progress || slot.channel.ready())
            slot.silence = {};
        else
            slot.silence += elapsed;
        if (!quietest || slot.silence > quietest->silence)
            quietest = &slot;
    }
    if (!quietest)
        return false;
    std::string cause;
    if (quietest->silence > limits_.silence)
        cause = std::format("it made no progress for {:g} s, so it may be in an endless loop",
                            std::chrono::duration<double>(limits_.silence).count());
    else if (process_.residentBytes() >> 20 >= limits_.mebibytes)
        cause = std::format("it took more than {} MiB of memory", limits_.mebibytes);
    if (!cause.empty()) {
        crash_ = Crash{quietest->task, {ErrorCode::PluginFailed, cause}, true};
        process_.end();
    }
    return true;
}

} // namespace terrane
