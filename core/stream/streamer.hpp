#pragma once

#include "stream/column_grid.hpp"
#include "stream/mesh_outbox.hpp"
#include "stream/scheduler.hpp"

#include <condition_variable>

namespace terrane {

struct StreamStatus {
    std::size_t columns = 0;
    /// Columns that still have work to come.
    std::size_t waiting = 0;
    /// Why some column is missing.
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
    /// The old terrain stays on screen until the new replaces it.
    void setGenerator(std::shared_ptr<const Generator> generator);
    /// Call once a change to these columns is committed.
    void reloadEdits(std::span<const ColumnPos> columns);
    void reloadAllEdits();
    /// For a renderer that has lost its copies.
    void resendMeshes();

    std::vector<MeshUpdate> takeUpdates(std::size_t budgetInBytes);
    bool hasUpdates() const;
    /// Blocks until there are updates. False instead once the view is complete, or as complete as a problem allows.
    bool waitForUpdates();

    /// Null if it is not loaded.
    std::shared_ptr<const Column> column(ColumnPos position) const;
    StreamStatus status() const;

private:
    Scheduler::Job claim();
    Scheduler::Job startLoad(const std::shared_ptr<Slot>& slot);
    Scheduler::Job startMesh(const std::shared_ptr<Slot>& slot);
    void finishJob(bool urgent);
    void send(Slot& slot, MeshUpdate update, bool urgent);
    void change(const std::function<void()>& apply);

    const std::shared_ptr<WorldReader> reader_;
    const std::function<void()> onProgress_;

    mutable std::mutex mutex_;
    std::condition_variable progressed_;
    std::shared_ptr<const Generator> generator_;
    std::uint64_t epoch_ = 1;
    ColumnGrid grid_;
    MeshOutbox outbox_;
    int running_ = 0, runningUrgent_ = 0;
    std::optional<Error> problem_;

    /// Last, so that its workers stop before the rest goes.
    Scheduler scheduler_;
};

} // namespace terrane
