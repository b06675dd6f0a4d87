#pragma once

#include "stream/column_jobs.hpp"
#include "stream/mesh_outbox.hpp"
#include "stream/work_queue.hpp"

#include <boost/unordered/unordered_flat_map.hpp>
#include <boost/unordered/unordered_flat_set.hpp>

#include <ranges>

namespace terrane {

/// Decides which columns are kept around the focus, hands out the jobs that load and mesh them, and takes back the
/// results. It has no thread and no lock.
class NearStreamer {
public:
    enum class Work : std::uint8_t { Load, Mesh };

    struct Task {
        ColumnPos position;
        Work work;
        bool isUrgent;
        double cost;
    };

    explicit NearStreamer(MeshOutbox& outbox) : outbox_(outbox) {}

    /// Adds and drops columns. Returns false if the focus has not moved far enough for that.
    bool refocus(const Focus& focus);
    void reloadEdits(ColumnPos position);
    void reloadAllEdits();
    /// Reloads the edits without haste, since the land has moved a piece in the column, or a layer's mask.
    void placeEditsAgain(ColumnPos position);
    void reloadLand(ColumnPos position, bool urgent);
    /// With `isNewLand`, coarse regions may take the place of what is on screen meanwhile.
    void reloadAllLand(bool isNewLand);
    void resendMeshes();
    void retryFailedReads();
    void cancelJobs();
    /// Lets a new region show in place of the outdated columns in it, and appends the updates that say so.
    void displaceOutdated(RegionPos region, std::vector<MeshUpdate>& updates);

    /// Returns the most urgent task: edits first, then near before far, and ahead before behind.
    std::optional<Task> next(bool mayMesh);
    LoadJob beginLoad(ColumnPos position, const TerrainInputs& inputs);
    MeshJob beginMesh(ColumnPos position);
    void finish(LoadJob& job);
    void finish(MeshJob& job);

    const ColumnSlot* find(ColumnPos position) const;
    auto slots() const { return slots_ | std::views::values; }

private:
    /// Applies a transition to the column's slot, if it has one, and queues the work that this calls for.
    void update(ColumnPos position, const auto& transition);
    void updateAll(const auto& transition);
    void enqueue(const ColumnSlot& slot);
    bool canMesh(const ColumnSlot& slot) const;
    void invalidateMeshes(const Box& box, bool urgent);
    void hide(ColumnSlot& slot);
    double gapTo(ColumnPos position) const;

    MeshOutbox& outbox_;
    boost::unordered_flat_map<ColumnPos, std::shared_ptr<ColumnSlot>> slots_;
    WorkQueue<ColumnPos> loads_, meshes_;
    /// These spare a search of all slots. They may also name slots that have since changed or gone.
    boost::unordered_flat_set<ColumnPos> outdated_, failedReads_;
    Focus focus_;
    std::optional<Focus> planned_;
};

} // namespace terrane
