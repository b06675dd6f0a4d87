#pragma once

#include "edit/recipes.hpp"
#include "generate/project.hpp"
#include "stream/session.hpp"
#include "model/viewpoints.hpp"

#include <QImage>
#include <QObject>
#include <QThreadPool>

namespace terrane {

/// The window's open world. It brings the session's news to the UI thread, and keeps files and generators off it.
class Document : public QObject {
    Q_OBJECT

public:
    Document(Plugins plugins, unsigned threads, QObject* parent = nullptr);
    ~Document() override;

    /// The world that is open stays so until the next one is ready.
    void open(const std::filesystem::path& folder);
    void create(const std::filesystem::path& folder, const RecipeRequest& request, HeightRange height = {});
    void adopt(World world);

    /// `work` gives what to do next on the UI thread. What it throws is reported.
    void inBackground(std::function<std::function<void()>()> work);
    /// Any thread. It waits for a world that is opening, which would clear it away.
    void warnOnceOpen(const Error& error);
    /// These four may be called on any thread.
    void announce(const std::string& done, const std::vector<std::string>& warnings);
    void onUiThread(std::function<void()> work);
    void setPlugins(Plugins plugins);
    void reportBuild(BuildReport report);

    const Plugins& plugins() const { return *plugins_; }
    /// The latest of each project.
    const std::map<std::filesystem::path, BuildReport>& builds() const { return builds_; }
    /// Null before a world is open.
    Session* session() const { return session_.get(); }
    /// They go on when another world is opened.
    ReadJobs& reads() const { return *reads_; }
    /// Whether closing now would cut short an edit, an export or the like.
    bool isBusy() const { return reads_->running() > 0 || (session_ && session_->unsaved() > 0); }
    /// As of the last `changed`. Only while there is a session.
    const Session::Snapshot& snapshot() const { return snapshot_; }

    /// Why the land is missing or out of date.
    std::optional<Error> problem() const;
    bool hasPin() const { return pinned_ != nullptr; }
    bool showsPin() const
    {
        return hasPin() && pinned_->sharesInstanceWith(*snapshot_.shown) &&
               !pinned_->sharesInstanceWith(*snapshot_.generator);
    }

    /// These do nothing without a session.
    void submit(Session::Operation operation, std::string label = {});
    void saveCopy(const std::filesystem::path& folder);
    void travelTo(std::int64_t step);
    void undo();
    void redo();
    /// Ends a preview or a comparison, even if it changes nothing.
    void changeRecipe(const RecipeRequest& request);
    void preview(const Settings& changes);
    void endPreview();
    /// Keeps the present recipe, and the present build of its generator, to compare with.
    void pin();
    void flip();
    /// Makes a project among the user's plugins. The world changes to it once it has loaded.
    void createGenerator(const std::string& id, Language language, bool openSource);
    void changeLandmarks(const std::function<void(Landmarks&)>& change);
    void chooseCache(const std::string& backend);
    void clearCache();
    /// Answered by `cacheReported`.
    void askAboutCache();

    void savePicture(const QImage& picture, const std::filesystem::path& file);

    void goToSpawn();
    /// The camera keeps its direction.
    void goTo(const Destination& destination, Camera camera);
    const std::vector<Bookmark>& bookmarks() const { return bookmarks_; }
    void setBookmarks(std::vector<Bookmark> bookmarks);
    /// Stores the camera in the world, for the next time that it opens.
    void saveCamera(const Camera& camera);
    /// After a change of the land: lifts a camera that was in the open air and is now under the ground.
    void keepAboveGround(const Camera& camera, std::shared_ptr<const Generator> before);

Q_SIGNALS:
    void aboutToClose();
    void opened();
    void changed();
    /// Work that only reads has begun, got further or ended.
    void readsChanged();
    /// Nothing is pending, and the recipe may have changed or been refused.
    void recipeSettled();
    void pluginsChanged();
    void buildsChanged();
    void generatorReplaced();
    /// By another recipe or landscape.
    void landChanged(std::shared_ptr<const terrane::Generator> before);
    void cameraWanted(const terrane::Camera& camera);
    /// The ground has risen over the place where the camera was, to below this height.
    void cameraBuried(glm::dvec3 place, double freeHeight);
    /// Nothing if the world has no cache.
    void cacheReported(const std::optional<terrane::LodCache::Statistics>& statistics);
    void failed(const terrane::Error& error);
    /// Something went well that would not show otherwise. Plain text.
    void reported(const QString& message);
    /// It was done, but not wholly.
    void warned(const QString& message);

private:
    void start(const std::filesystem::path& folder, std::function<Result<World>()> obtain);
    void install(std::shared_ptr<Session> session, const Camera& camera, std::vector<Bookmark> bookmarks);
    void announceChange();
    void submitTravel(Session::Operation operation);
    void takeSnapshot();
    void discard(std::shared_ptr<const void> last);

    std::shared_ptr<const Plugins> plugins_;
    std::map<std::filesystem::path, BuildReport> builds_;
    std::vector<Bookmark> bookmarks_;
    std::string awaitedGenerator_;
    std::shared_ptr<const Generator> pinned_;
    bool recipeUnsettled_ = false;
    unsigned threads_;
    std::atomic<bool> changePosted_ = false;
    Session::Snapshot snapshot_;
    std::shared_ptr<ReadJobs> reads_;
    std::shared_ptr<Session> session_;
    /// The world that was last asked for, until it has opened or failed to.
    std::filesystem::path opening_;
    bool askingAboutCache_ = false, askAgain_ = false;
    /// Used on `cacheThread_` only.
    std::weak_ptr<LodCache> measuredCache_;
    QThreadPool background_;
    /// Apart, since a backend may be slow.
    QThreadPool cacheThread_;
};

} // namespace terrane
