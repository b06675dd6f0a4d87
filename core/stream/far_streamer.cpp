#include "stream/far_streamer.hpp"

#include "lod/far_mesher.hpp"

#include <boost/container/static_vector.hpp>

namespace terrane {

void FarStreamer::update(RegionPos position, void (RegionSlot::*transition)())
{
    if (const auto found = slots_.find(position); found != slots_.end()) {
        std::invoke(transition, *found->second);
        enqueue(*found->second);
    }
}

void FarStreamer::updateAll(void (RegionSlot::*transition)())
{
    for (const auto& slot : slots())
        update(slot->position, transition);
}

void FarStreamer::enqueue(const RegionSlot& slot)
{
    // Nothing lies under the coarsest regions, so without them there is no whole horizon.
    if (slot.canStart())
        (cache_ && slot.needsLookup() ? lookups_ : builds_)
            .push(slot.position, slot.position.size() >= focus_.distance);
    if (slot.isOutdated())
        outdated_.insert(slot.position);
}

bool FarStreamer::refocus(const Focus& focus, HeightRange height)
{
    constexpr double replanAfter = 8;
    // A region stays this much further out than it is needed, so that hovering at a border redoes nothing.
    constexpr double tolerance = 1.1;
    focus_ = focus;
    if (planned_ && planned_->distance == focus.distance && planned_->detail == focus.detail &&
        planned_->voxelReach == focus.voxelReach && glm::distance(planned_->position, focus.position) < replanAfter)
        return false;
    planned_ = focus;

    const LodPlan plan{focus.onGround(), std::max(focus.position.y - height.max, 0.0), focus.distance, focus.detail,
                       focus.voxelReach};
    boost::unordered::erase_if(slots_, [&](const auto& entry) {
        if (plan.needs(entry.first, tolerance))
            return false;
        entry.second->cancel();
        if (entry.second->withdraw())
            outbox_.addGroup(removalUpdates(entry.first));
        return true;
    });
    for (const RegionPos position : plan.regions())
        if (std::shared_ptr<RegionSlot>& slot = slots_[position]; !slot) {
            slot = std::make_shared<RegionSlot>(position);
            enqueue(*slot);
        }
    return true;
}

std::shared_ptr<LodCache> FarStreamer::exchangeCache(std::shared_ptr<LodCache> cache)
{
    cache_.swap(cache);
    lookups_ = {};
    for (const auto& slot : slots())
        enqueue(*slot);
    return cache;
}

void FarStreamer::invalidateMesh(RegionPos position)
{
    update(position, &RegionSlot::invalidateMesh);
}

void FarStreamer::invalidateMeshesOver(ColumnPos column)
{
    for (int level = 0; level <= coarsestLevel; ++level)
        invalidateMesh(RegionPos::holding(column, level));
}

void FarStreamer::invalidateAllMeshes()
{
    updateAll(&RegionSlot::invalidateMesh);
}

void FarStreamer::reloadLand(RegionPos position)
{
    update(position, &RegionSlot::reloadLand);
}

void FarStreamer::reloadAllLand()
{
    updateAll(&RegionSlot::reloadLand);
}

void FarStreamer::retryFailedReads()
{
    for (const RegionPos position : std::exchange(failedReads_, {}))
        invalidateMesh(position);
}

void FarStreamer::cancelJobs()
{
    updateAll(&RegionSlot::cancel);
}

std::optional<FarStreamer::Task> FarStreamer::front(bool ofLookups)
{
    return (ofLookups ? lookups_ : builds_).front(focus_, [&](const Task& task) {
        const auto found = slots_.find(task.position);
        return found != slots_.end() && found->second->canStart() &&
               (cache_ && found->second->needsLookup()) == ofLookups;
    });
}

std::optional<FarStreamer::Task> FarStreamer::nextLookup()
{
    constexpr int maxLookups = 32; // With few under way, their order follows the camera.
    return runningLookups_ < maxLookups ? front(true) : std::nullopt;
}

std::optional<FarStreamer::Task> FarStreamer::nextBuild()
{
    return front(false);
}

RegionJob FarStreamer::beginLookup(RegionPos position)
{
    const std::shared_ptr<RegionSlot>& slot = slots_.at(position);
    ++runningLookups_;
    return {slot, {nullptr, nullptr}, cache_, identity_, nullptr, slot->beginLookup()};
}

RegionJob FarStreamer::beginBuild(RegionPos position, const TerrainInputs& inputs)
{
    const std::shared_ptr<RegionSlot>& slot = slots_.at(position);
    return {slot, inputs, cache_, identity_, slot->source(), slot->beginBuild()};
}

void FarStreamer::finishLookup(const RegionJob& job, std::optional<LodSource> found)
{
    --runningLookups_;
    if (job.stop.stop_requested()) {
        job.slot->abandon();
    } else {
        counts_.cacheHits += found ? 1 : 0;
        job.slot->finishLookup(found ? std::make_shared<const LodSource>(*std::move(found)) : nullptr);
    }
    enqueue(*job.slot);
}

void FarStreamer::finishBuild(RegionJob& job)
{
    RegionSlot& slot = *job.slot;
    if (job.stop.stop_requested()) {
        slot.abandon();
    } else if (job.errors.generating || job.errors.reading) {
        slot.failBuild(job.errors.reading);
        if (job.errors.reading)
            failedReads_.insert(slot.position);
    } else {
        counts_.generated += slot.source() ? 0 : 1;
        slot.finishBuild(job.source);
        displaceOutdated(slot.position, job.updates);
        outbox_.addGroup(std::move(job.updates));
    }
    enqueue(slot);
}

/// Finer meshes hide coarser ones, so an earlier land's must leave for the new land to show coarse first.
void FarStreamer::displaceOutdated(RegionPos region, std::vector<MeshUpdate>& updates)
{
    constexpr int minCellsAway = 16; // Any nearer, a coarse quadrant would look like a wall.
    if (region.level == 0) {
        displaceColumns_(region, updates);
        return;
    }
    boost::container::static_vector<RegionPos, 4> quadrants;
    for (int at = 0; at < 4; ++at)
        if (const RegionPos quadrant{region.level - 1, 2 * region.x + at % 2, 2 * region.z + at / 2};
            quadrant.distanceTo(focus_.onGround()) >= minCellsAway * region.cellSize()) {
            quadrants.push_back(quadrant);
            displaceColumns_(quadrant, updates);
        }
    boost::unordered::erase_if(outdated_, [&](RegionPos finer) {
        if (finer.level >= region.level ||
            !std::ranges::contains(quadrants, RegionPos::holding(finer.firstColumn(), region.level - 1)))
            return false;
        const auto found = slots_.find(finer);
        if (found == slots_.end() || !found->second->isOutdated())
            return true;
        if (found->second->withdraw())
            updates.append_range(removalUpdates(finer));
        return false;
    });
}

} // namespace terrane
