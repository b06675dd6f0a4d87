#pragma once

#include "base/folder_watcher.hpp"
#include "edit/draft_writer.hpp"
#include "stream/plugins.hpp"
#include "stream/read_jobs.hpp"
#include "stream/streamer.hpp"
#include "world/world.hpp"

#include <atomic>

namespace terrane {

/// A world that is open for editing and on screen. Changes run in order on a thread of their own, and show as soon as
/// they are committed, so the caller never waits for the disk or for a generator.
class Session {
public:
    using Operation = std::function<Result<Change>(const EditContext&)>;
    /// Work that only reads. It is given a snapshot of the world, and the generator under that snapshot's landscape.
    using Reading = std::function<void(WorldReader&, const Generator&, const JobControl&)>;

    /// All are called on other threads.
    struct Listener {
        /// `snapshot`, `pending` or the streamer has news.
        std::function<void()> changed;
        /// An operation or the cache failed.
        std::function<void(Error)> failed;
        /// Nothing failed, but the user should know this.
        std::function<void(Error)> warned = [](const Error&) {};
    };

    struct Snapshot {
        WorldState state;
        /// Of the world's recipe and landscape, and the one on screen. They differ during a preview or a comparison.
        std::shared_ptr<const Generator> generator, shown;
        /// Why only the edits are shown, or why an earlier build is.
        std::optional<Error> generatorProblem;
        /// Whether only the edits are shown.
        bool lacksLand = false;
        /// The key of a file setting whose file cannot be found, if that may be why.
        std::optional<std::string> lostFile{};
        /// Says so if the edits were made on another build or on other data.
        std::optional<std::string> provenanceChange{};
        /// Counts the changes of the world. Step numbers cannot tell one from another, since they are reused.
        std::int64_t changeCount = 0;
    };

    /// Reads files and starts the generator, so keep it off the UI thread. Pass `reads` to let them outlive the
    /// session.
    static Result<std::unique_ptr<Session>> start(World world, Plugins plugins, unsigned threads, Listener listener,
                                                  std::shared_ptr<ReadJobs> reads = nullptr);
    /// Waits for pending operations.
    ~Session();

    const std::filesystem::path& folder() const { return world_.folder(); }
    Streamer& streamer() { return *streamer_; }
    Snapshot snapshot() const;
    /// May be null. Keep it off the UI thread.
    std::shared_ptr<LodCache> cache() const;
    /// A reader of its own, for use off the UI thread.
    const std::shared_ptr<WorldReader>& reader() const { return reader_; }

    /// If it fails or is cancelled, it leaves no trace, and those behind it still run.
    void submit(Operation operation, std::string label = {});
    /// For an undo or a redo. It is dropped if an operation ahead of it fails, since it would hit another step.
    void submitTravel(Operation operation);
    /// Starts once the operations ahead of it are done, and then runs beside later ones.
    void read(std::string label, Reading reading);
    ReadJobs& reads() const { return *reads_; }
    /// Stops the running operation.
    void cancel();
    /// The running operation, if it is taking a while.
    std::optional<Activity> activity() const;
    /// Outside the history.
    void setNote(std::string name, std::string text);
    /// Records that the edits belong on the generator's present build and data.
    void acceptProvenance();

    /// One undo step, which takes the place of the sketch. An empty layer name means the top visible layer.
    void apply(Edit edit, std::string layer);
    /// Shows an edit without storing it, unless it is too large to show quickly. It replaces the last sketch.
    void sketch(Edit edit, std::string layer);
    /// Adds to the stroke, which shows at once and becomes one undo step when it ends.
    void extendStroke(Edit edit, std::string layer);
    void endStroke();
    /// Shows another landscape, and stores nothing. Of several that are waiting, only the last runs. It ends with the
    /// next operation.
    using Reshaping = std::function<std::shared_ptr<const Landscape>(const EditContext&)>;
    void sketchLand(Reshaping reshaping);
    /// Drops any sketch, and the stroke.
    void discardDraft();

    /// Restarts the generator and the cache if their builds have changed. One that cannot be replaced keeps running.
    void setPlugins(Plugins plugins);
    /// Shows the world with some other settings, and stores nothing. Of several that are waiting, only the last runs.
    void preview(Settings changes);
    /// Shows the world on another generator, or with null on its own. Any change of recipe or build ends this.
    void show(std::shared_ptr<const Generator> generator);

    /// All waiting work but running reads, and the part of it that will be stored.
    int pending() const { return pending_; }
    int unsaved() const { return unsaved_; }

private:
    struct Writer;

    Session(World world, Plugins plugins, unsigned threads, Listener listener, std::shared_ptr<ReadJobs> reads);
    void post(std::function<void()> work);
    void run(const Operation& operation, const std::string& label);
    void showChange(const Change& change);
    /// Returns the generator for work on the world. Where a stand-in is shown, its tiles fail instead of being empty.
    std::shared_ptr<const Generator> workingGenerator() const;
    DraftWriter& draftWriter();
    /// Draws the sketch anew, on the world as it is now, in place of whatever the draft held.
    void showSketch(bool worldChanged = true);
    void storeStroke();
    void dropLandSketch();
    void publish(Snapshot next);
    void reload(Plugins plugins);
    Result<Change> followFiles();
    /// Takes in the originals of the world's files when they are saved, and restarts a generator whose files change.
    void watchFiles(const Snapshot& snapshot);
    /// Returns the text for `Snapshot::provenanceChange`. `tells` also warns of it, unless that was done before.
    std::optional<std::string> reviewProvenance(const Snapshot& snapshot, bool tells);
    void leaveCrashedBackend();
    void useCache(const CacheChoice& choice);
    void flushSoon();
    Snapshot snapshotOf(WorldState state) const;

    World world_;
    Plugins plugins_;
    const Listener listener_;
    const unsigned threads_;
    const std::shared_ptr<WorldReader> reader_;
    const std::shared_ptr<ReadJobs> reads_;

    mutable std::mutex mutex_;
    Snapshot snapshot_;
    std::shared_ptr<LodCache> cache_;
    std::stop_source runningStop_;
    std::optional<Activity> activity_;
    std::unique_ptr<Streamer> streamer_;
    /// Belongs to the thread that draws strokes.
    std::stop_source strokeDiscard_;

    // These belong to the writer's thread.
    std::shared_ptr<const Landscape> landscape_, landSketch_;
    std::optional<DraftWriter> draftWriter_;
    std::optional<std::pair<Edit, std::string>> sketch_;
    enum class Stroke : std::uint8_t { None, UnderWay, Failed } stroke_ = Stroke::None;

    std::atomic<int> pending_ = 0, unsaved_ = 0;
    std::atomic<int> failures_ = 0, previews_ = 0, sketches_ = 0;
    std::unique_ptr<Writer> writer_;
    /// Made and ended on the writer's thread.
    std::optional<FolderWatcher> watcher_;
    std::pair<FolderWatcher::Folders, std::set<std::filesystem::path>> watched_;
    bool closing_ = false;
};

} // namespace terrane
