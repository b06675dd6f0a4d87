// The streamer's jobs for regions of the far view.

#include "lod/builder.hpp"
#include "lod/far_mesher.hpp"
#include "stream/streamer.hpp"

namespace terrane {

std::optional<RegionGrid::Task> Streamer::nextLookup() const
{
    constexpr int maxLookups = 32; // few, so that their order follows the camera
    if (!cache_ || lookups_ >= maxLookups)
        return std::nullopt;
    return regions_.mostUrgent([](const RegionSlot& slot) { return !slot.source && !slot.lookedUp; });
}

std::optional<RegionGrid::Task> Streamer::nextRegion() const
{
    return regions_.mostUrgent([&](const RegionSlot& slot) { return slot.source || slot.lookedUp || !cache_; });
}

/// The worker only asks. The answer comes on one of the cache's threads.
Scheduler::Job Streamer::startLookup(const std::shared_ptr<RegionSlot>& slot)
{
    slot->busy = true;
    ++lookups_;
    return [this, slot, cache = cache_, identity = identity_, stop = slot->stop.get_token()] {
        cache->load(identity->keyOf(slot->position), stop, [this, slot, stop](std::optional<LodSource> source) {
            const std::scoped_lock lock(mutex_);
            slot->busy = false;
            slot->lookedUp = !stop.stop_requested();
            if (source && slot->lookedUp) {
                slot->source = std::make_shared<const LodSource>(*std::move(source));
                ++farCounts_.cacheHits;
            }
            --lookups_;
            progressed_.notify_all();
            scheduler_.wake();
        });
        const std::scoped_lock lock(mutex_);
        finishJob(false);
    };
}

Scheduler::Job Streamer::startRegion(const std::shared_ptr<RegionSlot>& slot)
{
    slot->busy = true;
    slot->needsMesh = false;
    return [this, slot, source = slot->source, generator = generator_, cache = cache_, identity = identity_,
            draft = draft_, ceiling = ceiling_, showsBiomes = showsBiomes_, stop = slot->stop.get_token()] mutable {
        const bool generates = !source;
        bool isReading = false;
        Result<std::vector<MeshUpdate>> patches = attempt([&] {
            if (generates)
                source = std::make_shared<const LodSource>(valueOrThrow(buildRegion(*generator, slot->position, stop)));
            if (stop.stop_requested())
                return std::vector<MeshUpdate>();
            if (generates && cache)
                cache->store(identity->keyOf(slot->position), *source, false);
            isReading = true;
            return meshRegion(FarLandscape(*source, slot->position, *generator,
                                           summaries_.of(slot->position, *generator, *draft), ceiling, showsBiomes));
        });

        const std::scoped_lock lock(mutex_);
        slot->busy = false;
        finishJob(false);
        if (stop.stop_requested())
            return;
        slot->readError = !patches && isReading ? std::optional(patches.error()) : std::nullopt;
        hasFailedReads_ = hasFailedReads_ || slot->readError;
        if (!patches && !isReading)
            problem_ = problem_.value_or(patches.error());
        if (!patches)
            return;
        farCounts_.generated += generates ? 1 : 0;
        slot->pictured = slot->source = source;
        slot->shown = true;
        slot->outdated = false;
        displaceOutdated(slot->position, *patches);
        outbox_.addGroup(*std::move(patches));
    };
}

/// Finer meshes hide coarser ones, so an earlier generator's must leave for the new terrain to show coarse first.
void Streamer::displaceOutdated(RegionPos region, std::vector<MeshUpdate>& updates)
{
    if (!regions_.canStandIn(region))
        return;
    for (const auto& finer : regions_.slots())
        if (finer->outdated && finer->position.level < region.level && region.holds(finer->position.firstColumn())) {
            finer->outdated = finer->shown = false;
            updates.append_range(removalUpdates(finer->position));
        }
    for (const auto& column : grid_.slots())
        if (column->outdated && region.holds(column->position)) {
            column->outdated = column->arrived = false;
            updates.push_back(MeshUpdate::ofColumn(column->position, Presence::Leaves));
        }
}

} // namespace terrane
