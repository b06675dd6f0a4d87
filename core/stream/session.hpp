#pragma once

#include "base/folder_watcher.hpp"
#include "base/profiler.hpp"
#include "edit/sketchpad.hpp"
#include "stream/plugins.hpp"
#include "stream/streamer.hpp"
#include "world/world.hpp"

#include <atomic>

namespace terrane {

/// A world that is open for editing and on screen. Changes run in order on a thread of their own, and show as soon as
/// they are committed, so the caller never waits for the disk or for a generator.
class Session {
public:
    using Operation = std::function<Result<Change>(const Workbench&)>;

    /// An operation that is taking a while.
    struct Activity {
        std::string label;
        double done = 0;
    };

    /// Both are called on other threads.
    struct Listener {
        /// `snapshot`, `pending` or the streamer has news.
        std::function<void()> changed;
        /// An operation failed, and those that were waiting behind it were dropped. Or the cache has a warning.
        std::function<void(Error)> failed;
    };

    struct Snapshot {
        WorldState state;
        /// Of the world's recipe and landscape, and the one on screen. They differ during a preview or a comparison.
        std::shared_ptr<const Generator> generator, shown;
        /// Why only the edits are shown, or why an earlier build is.
        std::optional<Error> generatorProblem;
    };

    /// Reads files and starts the generator, so keep it off the UI thread.
    static Result<std::unique_ptr<Session>> start(World world, Plugins plugins, unsigned threads, Listener listener);
    /// Waits for pending operations.
    ~Session();

    const std::filesystem::path& folder() const { return world_.folder(); }

    Streamer& streamer() { return *streamer_; }
    Snapshot snapshot() const;
    /// May be null. Keep it off the UI thread.
    std::shared_ptr<LodCache> cache() const;

    /// A reader of its own, for use off the UI thread.
    const std::shared_ptr<WorldReader>& reader() const { return reader_; }

    void submit(Operation operation, std::string label = {});
    /// Stops the running operation, and drops those that wait behind it. None of them leaves a trace.
    void cancel();
    std::optional<Activity> activity() const;
    /// Outside the history.
    void setNote(std::string name, std::string text);

    /// One undo step, which takes the place of the sketch. An empty layer name means the top visible layer.
    void apply(Edit edit, std::string layer);
    /// Shows an edit without storing it, unless it is too large to show quickly. It replaces the last sketch.
    void sketch(Edit edit, std::string layer);
    /// Adds to the stroke, which shows at once and becomes one undo step when it ends.
    void extendStroke(Edit edit, std::string layer);
    void endStroke();
    /// Shows another landscape, and stores nothing. Of several that are waiting, only the last runs. It ends with the
    /// next operation.
    using Reshaping = std::function<std::shared_ptr<const Landscape>(const Workbench&)>;
    void sketchLand(Reshaping reshaping);
    /// Drops any sketch, and the stroke.
    void discardDraft();

    /// Restarts the generator and the cache if their builds have changed. One that cannot be replaced keeps running.
    void setPlugins(Plugins plugins);
    /// Shows the world with some other settings, and stores nothing. Of several that are waiting, only the last runs.
    void preview(Settings changes);
    /// Shows the world on another generator, or with null on its own. Any change of recipe or build ends this.
    void show(std::shared_ptr<const Generator> generator);
    /// All waiting work, and the part of it that will be stored.
    int pending() const { return pending_; }
    int unsaved() const { return unsaved_; }

private:
    struct Writer;

    Session(World world, Plugins plugins, unsigned threads, Listener listener);

    void post(std::function<void()> work);
    void run(const Operation& operation, const std::string& label, const std::stop_token& stop);
    std::stop_token stopToken() const;
    Sketchpad& sketchpad();
    /// Draws the sketch anew, on the world as it is now, in place of whatever the draft held.
    void showSketch(bool worldChanged = true);
    void storeStroke(const std::stop_token& stop);

    void dropLandSketch();
    void publish(Snapshot next);
    void reload(Plugins plugins);
    /// Starts the generator again whenever the files that it reads change.
    void watchFiles(const Generator& generator);
    void useCache(const CacheChoice& choice);
    void flushSoon();
    Snapshot snapshotOf(WorldState state) const;

    World world_;
    Plugins plugins_;
    const Listener listener_;
    const unsigned threads_;
    const std::shared_ptr<WorldReader> reader_;
    mutable std::mutex mutex_;
    Snapshot snapshot_;
    std::shared_ptr<LodCache> cache_;
    std::stop_source stop_;
    std::optional<Activity> activity_;
    std::unique_ptr<Streamer> streamer_;

    /// Belongs to the thread that draws strokes.
    std::stop_source strokeDiscard_;

    // These belong to the writer's thread.
    std::shared_ptr<const Landscape> landscape_, landSketch_;
    std::optional<Sketchpad> sketchpad_;
    std::optional<std::pair<Edit, std::string>> sketch_;
    enum class Stroke : std::uint8_t { None, UnderWay, Failed } stroke_ = Stroke::None;

    std::atomic<int> pending_ = 0, unsaved_ = 0;
    std::atomic<int> failures_ = 0, previews_ = 0, sketches_ = 0;
    std::unique_ptr<Writer> writer_;
    /// Made and ended on the writer's thread.
    std::optional<FolderWatcher> watcher_;
    std::set<std::filesystem::path> watched_;
    bool closing_ = false;
};

} // namespace terrane
