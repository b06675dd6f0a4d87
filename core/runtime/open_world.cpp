#include "runtime/open_world.hpp"

#include "runtime/abi.hpp"

#include <condition_variable>

namespace terrane {

OpenWorld::OpenWorld(SnapshotSource source, const Open& open, unsigned threads, bool follows)
    : executor(threads), source_(std::move(source))
{
    source_.warn = std::bind_front(&EventQueue::warn, &events);
    snapshot_ = open(source_);
    if (follows && snapshot_->reader)
        follower_ = std::jthread(
            [this, follower = Follower(source_, *snapshot_)](const std::stop_token& stop) { follow(follower, stop); });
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

void OpenWorld::follow(Follower follower, const std::stop_token& stop)
{
    std::mutex mutex;
    std::condition_variable_any never;
    for (std::unique_lock lock(mutex); !stop.stop_requested();
         never.wait_for(lock, stop, Follower::interval, [] { return false; })) {
        const Result<> outcome = attempt([&] {
            if (std::optional<SnapshotSource::Advance> next = follower.check(*snapshot()))
                adopt(*std::move(next));
        });
        if (!outcome)
            events.warn("the world stays as it was, since " + outcome.error().message);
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
