#pragma once

#include "edit/recipes.hpp"
#include "model/background_queue.hpp"
#include "session/session.hpp"

namespace terrane {

/// The open world. It opens worlds in the background, and turns the session's events into signals on the UI thread.
/// Requests to change the world do nothing while none is open.
class Document : public QObject {
    Q_OBJECT

public:
    /// Reads from a world that is opening, in the background. Its continuation runs just before `opened`.
    using Loader = std::function<Continuation(WorldReader&, const Session::Snapshot&)>;

    Document(Plugins plugins, const Executor& executor, BackgroundQueue& background, Notifications& notifications);
    ~Document() override;

    void addLoader(Loader loader) { loaders_.push_back(std::move(loader)); }
    /// The present world stays open until the next one is ready.
    void open(const std::filesystem::path& folder);
    /// `prepare` runs in the background on the new world before it opens, and may throw.
    void create(const std::filesystem::path& folder, const RecipeRequest& request, HeightRange height = {},
                const std::function<void(World&)>& prepare = {});
    void adopt(World world);
    /// Warns after any world that is opening, since opening clears the banner. Any thread may call this.
    void warnOnceOpen(const std::string& warning);

    const Executor& executor() const { return executor_; }
    const Plugins& plugins() const { return *plugins_; }
    /// Any thread may call this.
    void setPlugins(Plugins plugins);

    bool isOpen() const { return session_ != nullptr; }
    /// Returns null until a world is open. Layers above model/ and view/ use the other methods instead.
    Session* session() const { return session_.get(); }
    /// Returns the world as of the last `changed`. Its generators are null until a world is open.
    const Session::Snapshot& snapshot() const { return snapshot_; }
    std::filesystem::path folder() const { return session_ ? session_->folder() : std::filesystem::path(); }
    /// The reader and the cache may be null, and are for use off the UI thread.
    std::shared_ptr<WorldReader> reader() const { return session_ ? session_->reader() : nullptr; }
    std::shared_ptr<LodCache> cache() const { return session_ ? session_->cache() : nullptr; }
    /// Returns the read-only jobs, which go on when another world is opened.
    ReadJobs& reads() const { return *reads_; }

    bool hasPendingWork() const { return session_ && session_->pending() > 0; }
    int unsavedCount() const { return session_ ? session_->unsaved() : 0; }
    /// Returns whether closing now would cut short an edit, an export or the like.
    bool isBusy() const { return reads_->running() > 0 || unsavedCount() > 0; }
    /// Returns the running edit, if it is taking a while.
    std::optional<Activity> longEdit() const { return session_ ? session_->activity() : std::nullopt; }
    StreamStatus streamStatus() const { return session_ ? session_->streamer().status() : StreamStatus(); }
    /// Returns why the land is missing or out of date.
    std::optional<Error> problem() const;

    void submit(Session::Write write, std::string label = {});
    /// Reads a snapshot taken after the queued edits. Later edits do not wait for it.
    void read(std::string label, Session::Reading reading);
    void saveCopy(const std::filesystem::path& folder);
    void travelTo(std::int64_t step);
    void undo();
    void redo();
    /// Also ends a preview or a comparison, even if the recipe stays the same.
    void changeRecipe(const RecipeRequest& request);
    /// Returns the generator that the file of the world's missing one now holds, or null.
    const GeneratorType* renamedGenerator() const;
    /// Switches to that generator, or to the installed version of the world's. Settings that still fit are kept.
    void followGenerator();
    void changeLandmarks(const std::function<void(Landmarks&)>& change);
    void setNote(std::string_view name, std::string text);
    void acceptProvenance();

    void previewSettings(const Settings& changes);
    void previewLandscape(Session::MakeLandscape reshaping);
    void endPreview();
    /// Keeps the present recipe, and the present build of its generator, to compare with.
    void pinRecipe();
    void togglePinnedRecipe();
    /// Shows the world on another generator, until `endPreview` or a change of the recipe.
    void previewGenerator(std::shared_ptr<const Generator> generator);
    const std::shared_ptr<const Generator>& pinned() const { return pinned_; }
    bool hasPinnedRecipe() const { return pinned_ != nullptr; }
    bool showsPinnedRecipe() const;

Q_SIGNALS:
    void aboutToClose();
    void opened();
    void changed();
    /// A read-only job has started, progressed or ended.
    void readsChanged();
    /// Nothing is pending any more, after the recipe was changed or a change of it was refused.
    void recipeSettled();
    void pluginsChanged();
    void generatorReplaced();
    /// The recipe or the landscape has changed.
    void landChanged(std::shared_ptr<const terrane::Generator> before);

private:
    void start(const std::filesystem::path& folder, std::function<Result<World>()> obtain);
    void install(std::shared_ptr<Session> session, const std::vector<Continuation>& loaded);
    void submitUndoOrRedo(Session::Write write);
    std::shared_ptr<const Plugins> withStartsShown(Plugins plugins) const;
    /// Any thread may call this. Calls that come close together share one snapshot.
    void requestSnapshot();
    void takeSnapshot();

    BackgroundQueue& background_;
    Notifications& notifications_;
    std::shared_ptr<const Plugins> plugins_;
    std::vector<Loader> loaders_;
    std::shared_ptr<const Generator> pinned_;
    bool isRecipeUnsettled_ = false;
    Executor executor_;
    std::atomic<bool> isSnapshotRequested_ = false;
    Session::Snapshot snapshot_;
    std::shared_ptr<ReadJobs> reads_;
    std::shared_ptr<Session> session_;
    /// The world that was last asked for, until it has opened or failed to.
    std::filesystem::path opening_;
};

} // namespace terrane
