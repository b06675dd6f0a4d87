#pragma once

#include "lod/fetch.hpp"
#include "stream/mesh_outbox.hpp"
#include "stream/region_job.hpp"
#include "stream/work_queue.hpp"

#include <boost/unordered/unordered_flat_map.hpp>
#include <boost/unordered/unordered_flat_set.hpp>

#include <ranges>

namespace terrane {

/// Decides which regions are kept around the focus, hands out the jobs that look them up and build them, and takes back
/// the results. It has no thread and no lock.
class FarStreamer {
public:
    using Task = WorkQueue<RegionPos>::Entry;
    /// Takes outdated columns off the screen where a new region covers them, as `NearStreamer::displaceOutdated` does.
    using DisplaceColumns = std::function<void(RegionPos, std::vector<MeshUpdate>&)>;

    FarStreamer(MeshOutbox& outbox, DisplaceColumns displaceColumns)
        : outbox_(outbox), displaceColumns_(std::move(displaceColumns))
    {
    }

    /// Adds and drops regions. Returns false if the focus has not moved far enough for that.
    bool refocus(const Focus& focus, HeightRange height);
    /// Says under which keys the present land is cached.
    void setIdentity(std::shared_ptr<const LodIdentity> identity) { identity_ = std::move(identity); }
    /// Returns the old cache, so that the caller can close it outside its lock. Either may be null.
    std::shared_ptr<LodCache> exchangeCache(std::shared_ptr<LodCache> cache);
    void invalidateMesh(RegionPos position);
    /// Invalidates the region of every level that lies over the column.
    void invalidateMeshesOver(ColumnPos column);
    void invalidateAllMeshes();
    void reloadLand(RegionPos position);
    void reloadAllLand();
    void retryFailedReads();
    void cancelJobs();

    std::optional<Task> nextLookup();
    std::optional<Task> nextBuild();
    RegionJob beginLookup(RegionPos position);
    RegionJob beginBuild(RegionPos position, const TerrainInputs& inputs);
    void finishLookup(const RegionJob& job, std::optional<LodSource> found);
    void finishBuild(RegionJob& job);

    int runningLookups() const { return runningLookups_; }
    FetchCounts counts() const { return counts_; }
    auto slots() const { return slots_ | std::views::values; }

private:
    /// Applies a transition to the region's slot, if it has one, and queues the work that this calls for.
    void update(RegionPos position, void (RegionSlot::*transition)());
    void updateAll(void (RegionSlot::*transition)());
    void enqueue(const RegionSlot& slot);
    std::optional<Task> front(bool ofLookups);
    void displaceOutdated(RegionPos region, std::vector<MeshUpdate>& updates);

    MeshOutbox& outbox_;
    const DisplaceColumns displaceColumns_;
    std::shared_ptr<LodCache> cache_;
    std::shared_ptr<const LodIdentity> identity_;
    boost::unordered_flat_map<RegionPos, std::shared_ptr<RegionSlot>> slots_;
    WorkQueue<RegionPos> lookups_, builds_;
    /// These spare a search of all slots. They may also name slots that have since changed or gone.
    boost::unordered_flat_set<RegionPos> outdated_, failedReads_;
    int runningLookups_ = 0;
    FetchCounts counts_;
    Focus focus_;
    std::optional<Focus> planned_;
};

} // namespace terrane
