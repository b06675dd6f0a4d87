#include "runtime/open_world.hpp"

#include "runtime/abi.hpp"

#include <condition_variable>

namespace terrane {
namespace {

/// Hashes the sizes and times of the generator's own file, and of those that it reads.
std::uint64_t stampOfInputs(const Generator& generator)
{
    std::uint64_t stamp = stampOf(generator.plugin().file);
    for (const std::filesystem::path& path : generator.declarations().watched | std::views::keys)
        stamp += stampOf(path);
    return stamp;
}

} // namespace

OpenWorld::OpenWorld(SnapshotSource source, const Open& open, unsigned threads, bool follows)
    : executor(threads), source_(std::move(source))
{
    source_.warn = std::bind_front(&EventQueue::warn, &events);
    snapshot_ = open(source_);
    if (!follows || !snapshot_->reader)
        return;
    const auto live = valueOrThrow(WorldReader::open(snapshot_->reader->folder(), WorldReader::View::Live));
    follower_ = std::jthread([this, live, stamp = stampOfInputs(*snapshot_->generator)](const std::stop_token& stop) {
        follow(*live, stamp, stop);
    });
}

std::shared_ptr<const Snapshot> OpenWorld::snapshot() const
{
    const std::scoped_lock lock(mutex_);
    return snapshot_;
}

TerraneInfo OpenWorld::info()
{
    const std::scoped_lock lock(mutex_);
    const Recipe& recipe = snapshot_->generator->recipe();
    const Area bounds = snapshot_->generator->bounds().value_or(Area::footprintOf(recipe.height.bounds()));
    return {sizeof(TerraneInfo), recipe.version, names.keep(recipe.generator), recipe.seed, recipe.height.min,
            recipe.height.max,   toAbi(bounds)};
}

std::shared_ptr<const Snapshot::FarRegion> OpenWorld::farRegion(RegionPos position, const std::stop_token& stop) const
{
    return snapshot()->farRegion(position, cache_.get().get(), stop);
}

void OpenWorld::listen(const void* owner, Listener listener)
{
    const std::scoped_lock lock(listening_);
    if (listener)
        listeners_[owner] = std::move(listener);
    else
        listeners_.erase(owner);
}

/// SQLite tells no one of another process's writes, so this asks it, which takes microseconds.
void OpenWorld::follow(WorldReader& live, std::uint64_t stamp, const std::stop_token& stop)
{
    constexpr std::chrono::milliseconds interval(25);
    constexpr int roundsBetweenSlowChecks = 20;
    std::mutex mutex;
    std::condition_variable_any never;
    std::unique_lock lock(mutex);
    // The first round looks again, since the world may have changed while it was being opened.
    std::optional<std::int64_t> version;
    bool mayPass = false;
    for (std::uint64_t round = 0; !stop.stop_requested(); ++round) {
        const Result<> outcome = attempt([&] {
            const std::shared_ptr<const Snapshot> before = snapshot();
            const bool isSlowRound = round % roundsBetweenSlowChecks == 0;
            const std::uint64_t oldStamp =
                std::exchange(stamp, isSlowRound ? stampOfInputs(*before->generator) : stamp);
            const bool restarts = stamp != oldStamp;
            const std::int64_t now = valueOrThrow(live.dataVersion());
            if (std::exchange(version, now) == now && !restarts && !(mayPass && isSlowRound))
                return;
            mayPass = false;
            adopt(source_.advance(*before, restarts));
            if (const auto after = snapshot(); after->state.recipe != before->state.recipe)
                stamp = stampOfInputs(*after->generator);
        });
        if (!outcome) {
            mayPass = std::ranges::contains(std::array{ErrorCode::Busy, ErrorCode::Io, ErrorCode::PluginMissing},
                                            outcome.error().code);
            events.warn("the world stays as it was, since " + outcome.error().message);
        }
        never.wait_for(lock, stop, interval, [] { return false; });
    }
}

void OpenWorld::adopt(SnapshotSource::Advance next)
{
    {
        const std::scoped_lock lock(mutex_);
        snapshot_.swap(next.snapshot); // The old one ends outside the lock.
    }
    if (next.changed.empty())
        return;
    const AreaIndex changed(next.changed);
    const std::scoped_lock lock(listening_);
    for (const Listener& listener : listeners_ | std::views::values)
        listener(changed);
    events.addChanges(next.changed);
}

} // namespace terrane
