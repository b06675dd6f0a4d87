#pragma once

#include "lod/edit_summaries.hpp"
#include "lod/fetch.hpp"
#include "stream/column_grid.hpp"
#include "stream/mesh_outbox.hpp"
#include "stream/region_grid.hpp"
#include "stream/relief.hpp"
#include "stream/scheduler.hpp"
#include "voxel/raycast.hpp"

#include <condition_variable>

namespace terrane {

struct StreamStatus {
    std::size_t columns = 0;
    std::size_t regions = 0;
    /// Columns and regions that still have work to come.
    std::size_t waiting = 0;
    /// How the regions so far were come by.
    FetchCounts far;
    /// Why some terrain is missing.
    std::optional<Error> problem;
};

/// Keeps meshes of the terrain around a focus up to date, on worker threads. Calls take only a brief lock. Any thread.
class Streamer {
public:
    /// `onProgress` is called on a worker when there are updates to take, when the work ends, and on a problem.
    Streamer(std::shared_ptr<const Generator> generator, std::shared_ptr<WorldReader> reader, unsigned threads,
             std::function<void()> onProgress = {});
    ~Streamer();

    void setFocus(const Focus& focus);
    /// The old terrain stays on screen until the new replaces it, coarse first. If only the landscape is another, only
    /// what that changes is made again. One thread at a time.
    void setGenerator(const std::shared_ptr<const Generator>& generator);
    /// May be null. The old one closes here, so keep this off the UI thread.
    void setCache(std::shared_ptr<LodCache> cache);
    /// Call once a change to these columns is committed.
    void reloadEdits(std::span<const ColumnPos> columns);
    void reloadAllEdits();
    /// Shows it in place of the last. `columns` are where the two differ.
    void setDraft(Draft draft, std::span<const ColumnPos> columns);
    /// Shows nothing above this height.
    void setCeiling(std::optional<int> ceiling);
    /// Colours the land by its biomes in place of its blocks.
    void setShowsBiomes(bool shows);
    /// For a renderer that has lost its copies.
    void resendMeshes();

    std::vector<MeshUpdate> takeUpdates(std::size_t budgetInBytes);
    bool hasUpdates() const;
    /// Blocks until there are updates. False instead once the view is complete, or as complete as a problem allows.
    bool waitForUpdates();

    /// Null if it is not loaded.
    std::shared_ptr<const Column> column(ColumnPos position) const;
    /// What a ray of unit length meets within a distance along the ground, leaving out the draft. Beyond the voxels it
    /// meets the top of the far terrain, without edits.
    std::optional<RayHit> pick(const Ray& ray, double distance, bool throughPlants) const;
    /// Known only where the far view has loaded.
    std::optional<std::string> biomeAt(glm::ivec3 voxel) const;
    Relief relief() const;
    StreamStatus status() const;

private:
    void reloadColumns();
    void retryFailedReads();
    void reshape(const Generator& before, const Generator& after);
    std::optional<RayHit> pickFar(const Ray& ray, double distance) const;
    Scheduler::Job claim(bool onlyUrgent);
    Scheduler::Job startLoad(const std::shared_ptr<Slot>& slot);
    Scheduler::Job startMesh(const std::shared_ptr<Slot>& slot);
    std::optional<RegionGrid::Task> nextLookup() const;
    std::optional<RegionGrid::Task> nextRegion() const;
    Scheduler::Job startLookup(const std::shared_ptr<RegionSlot>& slot);
    Scheduler::Job startRegion(const std::shared_ptr<RegionSlot>& slot);
    void displaceOutdated(RegionPos region, std::vector<MeshUpdate>& updates);
    bool idle() const;
    void finishJob(bool urgent);
    void send(Slot& slot, MeshUpdate update, bool urgent);
    void change(const std::function<void()>& apply);

    const std::shared_ptr<WorldReader> reader_;
    const std::function<void()> onProgress_;

    EditSummaries summaries_;

    mutable std::mutex mutex_;
    std::condition_variable progressed_;
    std::shared_ptr<const Generator> generator_;
    std::uint64_t epoch_ = 1;
    std::shared_ptr<const LodIdentity> identity_;
    std::shared_ptr<LodCache> cache_;
    std::shared_ptr<const Draft> draft_ = std::make_shared<Draft>();
    std::optional<int> ceiling_;
    bool showsBiomes_ = false;
    ColumnGrid grid_;
    RegionGrid regions_;
    FetchCounts farCounts_;
    bool closing_ = false;
    MeshOutbox outbox_;
    int running_ = 0, runningUrgent_ = 0, lookups_ = 0;
    /// The generator's first failure.
    std::optional<Error> problem_;
    bool hasFailedReads_ = false;

    /// Last, so that their workers stop before the rest goes. The second only serves edits, which would otherwise wait
    /// for a slow generator.
    Scheduler scheduler_, express_;
};

} // namespace terrane
