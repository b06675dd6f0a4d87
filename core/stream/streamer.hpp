#pragma once

#include "base/profiler.hpp"
#include "stream/far_streamer.hpp"
#include "stream/near_streamer.hpp"
#include "stream/scheduler.hpp"
#include "stream/terrain_view.hpp"

#include <atomic>
#include <condition_variable>

namespace terrane {

struct StreamStatus {
    std::size_t columns = 0;
    std::size_t regions = 0;
    /// How many columns and regions still have work to come.
    std::size_t waiting = 0;
    /// How many regions have been generated, and how many came from the cache.
    FetchCounts farCounts;
    /// Why some terrain is missing.
    std::optional<Error> problem;
};

/// Keeps meshes of the terrain around a focus up to date, by running the jobs of a near and a far streamer on an
/// executor. Any thread may call it, and a call takes only a brief lock.
class Streamer {
public:
    /// `onProgress` is called on a worker when there are updates to take, and when the work ends.
    Streamer(std::shared_ptr<const Generator> generator, std::shared_ptr<WorldReader> reader, const Executor& executor,
             std::function<void()> onProgress = {});
    ~Streamer();

    void setFocus(const Focus& focus);
    /// The old terrain stays on screen until the new replaces it, coarse first. If only the landscape differs, only
    /// what that changes is made again. Only one thread at a time may call it.
    void setGenerator(const std::shared_ptr<const Generator>& generator);
    /// The cache may be null. The old one closes in this call, so keep it off the UI thread.
    void setCache(std::shared_ptr<LodCache> cache);
    /// Has the workers yield their cores between jobs for a moment, so that an edit's threads need not wait for one.
    void expectEdit() { yieldsUntil_ = Clock::now() + std::chrono::milliseconds(20); }
    /// Call this once a change to these columns is committed.
    void reloadEdits(std::span<const ColumnPos> columns);
    void reloadAllEdits();
    /// Shows a draft in place of the last one. `columns` are those in which the two differ.
    void setDraft(Draft draft, std::span<const ColumnPos> columns);
    /// Shows nothing above this height.
    void setCeiling(std::optional<int> ceiling);
    void setCut(std::optional<SectionLine> cut);
    void setField(std::optional<FieldView> field);
    /// Colours the land by its biomes in place of its blocks.
    void setShowsBiomes(bool shows);
    /// Draws blocks with these models, or with the built-in ones for null. Old meshes stay until they are replaced.
    void setModels(std::shared_ptr<const BlockModels> models);
    /// Makes every mesh again, for a renderer that has lost its copies.
    void resendMeshes();

    std::vector<MeshUpdate> takeUpdates(std::size_t budgetInBytes);
    bool hasUpdates() const;
    /// Blocks until there are updates. Returns false once the view is complete, or as complete as a problem allows.
    bool waitForUpdates();

    /// Returns null if the column is not loaded.
    std::shared_ptr<const Column> column(ColumnPos position) const;
    std::shared_ptr<const TerrainView> view() const;
    StreamStatus status() const;

private:
    /// Runs `apply` under the lock, and wakes the workers.
    void change(const std::function<void()>& apply);
    void followLandscape(const Generator& before, const Generator& after);
    void retryFailedReads();
    Scheduler::Job claim(bool onlyUrgent);
    Scheduler::Job startNear(const NearStreamer::Task& task);
    Scheduler::Job startLookup(RegionPos position);
    Scheduler::Job startBuild(RegionPos position);
    void endJob(std::unique_lock<std::mutex> lock, bool wasUrgent, const std::optional<Error>& generatorError);

    const std::shared_ptr<WorldReader> reader_;
    const std::function<void()> onProgress_;
    EditSummaries summaries_;
    std::atomic<Clock::time_point> yieldsUntil_;

    mutable std::mutex mutex_;
    std::condition_variable progressed_;
    TerrainInputs inputs_;
    MeshOutbox outbox_;
    NearStreamer near_{outbox_};
    FarStreamer far_{outbox_, std::bind_front(&NearStreamer::displaceOutdated, &near_)};
    /// It is made on demand, and dropped whenever the terrain changes.
    mutable std::shared_ptr<const TerrainView> view_;
    bool isClosing_ = false;
    int running_ = 0, runningUrgent_ = 0;
    /// The generator's first failure.
    std::optional<Error> problem_;

    Scheduler workers_;
    /// Serves only edits, which would otherwise wait while a slow generator holds every other worker.
    Scheduler editWorker_;
};

} // namespace terrane
