#pragma once

#include "session/cache_controller.hpp"
#include "session/preview_state.hpp"
#include "session/read_jobs.hpp"
#include "session/world_loan.hpp"
#include "session/write_queue.hpp"

namespace terrane {

/// A world that is open for editing and on screen. It posts each request to a write queue, and shows each change as
/// soon as it is committed, so the caller never waits for the disk or for a generator. The calls that edit and preview
/// come from one thread; the others may come from any.
class Session {
public:
    using Write = WriteQueue::Write;
    /// Work that only reads. It is given a snapshot of the world, and the generator under that snapshot's landscape.
    using Reading = std::function<void(WorldReader&, const Generator&, const JobControl&)>;
    using MakeLandscape = std::function<std::shared_ptr<const Landscape>(const EditContext&)>;

    struct Snapshot : GeneratorStatus {
        WorldState state;
        /// The generator on screen. It differs from the world's during a preview or a comparison.
        std::shared_ptr<const Generator> shown;
        /// Counts the changes of the world. Step numbers cannot tell one from another, since they are reused.
        std::int64_t changeCount = 0;
    };

    /// Reads files and starts the generator, so keep it off the UI thread. Pass `reads` if read jobs must outlive
    /// the session.
    static Result<std::unique_ptr<Session>> start(World world, const Plugins& plugins, const Executor& executor,
                                                  SessionListener listener, std::shared_ptr<ReadJobs> reads = nullptr);
    /// Waits for pending writes.
    ~Session();

    const std::filesystem::path& folder() const { return world_.folder(); }
    Streamer& streamer() { return streamer_; }
    Snapshot snapshot() const;
    /// Returns null if there is none. Keep the cache off the UI thread.
    std::shared_ptr<LodCache> cache() const;
    /// Returns a reader for use off the UI thread.
    const std::shared_ptr<WorldReader>& reader() const { return reader_; }

    /// A write that fails or is cancelled leaves no trace, and those behind it still run.
    void submit(Write write, std::string label = {});
    /// Like `submit`, but dropped if a write ahead of it fails, since it would then undo or redo another step.
    void submitUndoOrRedo(Write write);
    /// Stores an edit as one undo step, in place of its preview. An empty layer name means the top visible layer.
    void apply(Edit edit, std::string layer);
    /// Starts once the writes ahead of it are done, and then runs beside later ones.
    void read(std::string label, Reading reading);
    ReadJobs& reads() const { return *reads_; }
    /// Stores a note in the world, outside its history.
    void setNote(std::string name, std::string text);
    /// Records that the edits belong on the generator's present build and data.
    void acceptProvenance();
    /// Restarts the generator and the cache if their builds have changed.
    void setPlugins(Plugins plugins);

    // Previews store nothing. Of several that are waiting, only the last runs.
    void previewEdit(Edit edit, std::string layer);
    /// The preview ends with the next write.
    void previewLandscape(MakeLandscape make);
    void previewSettings(Settings changes);
    /// Colours the ground where a mask holds, through every change, until nothing is given.
    void highlight(std::optional<Highlight> mask);
    /// Shows the world on another generator, or with null on its own. Any change of recipe or build ends this.
    void compareWith(std::shared_ptr<const Generator> generator);
    /// Adds to the brush drag, which shows at once and becomes one undo step when it is committed.
    void extendDrag(Edit edit, std::string layer);
    void commitDrag();
    /// Drops the previewed edit or landscape, or the drag.
    void discardPreview();

    /// Cancels the running write.
    void cancel() { queue_.cancel(); }
    std::optional<Activity> activity() const { return queue_.activity(); }
    /// Counts the queued and running tasks, except read jobs.
    int pending() const { return queue_.pending(); }
    /// Counts the waiting work that will be stored.
    int unsaved() const { return queue_.unsaved(); }

private:
    Session(World world, const Plugins& plugins, const Executor& executor, SessionListener listener,
            std::shared_ptr<ReadJobs> reads);

    // These run on the queue.
    void run(const Write& write, const std::string& label);
    /// Ends the landscape's preview, and stores the drag under way. Returns false if there is no drag.
    bool storeDrag();
    void reloadGenerator();
    void lend(WorldLender::Request& request);
    /// Copies the present generator, cache and world state to the streamer and to `snapshot`.
    void publish(const Change* change = nullptr);

    World world_;
    const Executor executor_;
    const SessionListener listener_;
    const std::shared_ptr<WorldReader> reader_;
    const std::shared_ptr<ReadJobs> reads_;
    GeneratorController generators_;
    CacheController caches_;
    Streamer streamer_;
    PreviewState preview_;
    std::stop_source latestPreview_, latestSettings_, drag_;

    /// Guards the two members below, which only the queue changes.
    mutable std::mutex mutex_;
    Snapshot snapshot_;
    std::shared_ptr<LodCache> cache_;

    WriteQueue queue_;
    /// Commands find the world's generator in these. Only the queue uses them.
    std::vector<std::filesystem::path> pluginFolders_;
    std::optional<WorldLender> lender_;
};

} // namespace terrane
