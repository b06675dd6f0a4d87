#pragma once

#include "edit/recipes.hpp"
#include "render/camera.hpp"
#include "stream/session.hpp"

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
    void create(const std::filesystem::path& folder, const RecipeRequest& request);
    void adopt(World world);

    const GeneratorCatalogue& catalogue() const { return plugins_.generators; }
    const CacheBackends& cacheBackends() const { return plugins_.cacheBackends; }
    /// Null before a world is open.
    Session* session() const { return session_.get(); }
    /// As of the last `changed`. Only while there is a session.
    const Session::Snapshot& snapshot() const { return snapshot_; }

    /// These do nothing without a session.
    void setBlock(glm::ivec3 voxel, Block block);
    void undo();
    void redo();
    void changeRecipe(const RecipeRequest& request);
    void goToSpawn();
    void chooseCache(const std::string& backend);
    void clearCache();
    /// Answered by `cacheReported`.
    void askAboutCache();
    /// Stores the camera in the world, for the next time that it opens.
    void saveCamera(const Camera& camera);
    /// After a change of recipe: lifts a camera that was in the open air and is now under the ground.
    void keepAboveGround(const Camera& camera, std::shared_ptr<const Generator> before);

Q_SIGNALS:
    void aboutToClose();
    void opened();
    void changed();
    void generatorReplaced(std::shared_ptr<const terrane::Generator> before);
    void cameraWanted(const terrane::Camera& camera);
    /// Nothing if the world has no cache.
    void cacheReported(const std::optional<terrane::LodCache::Statistics>& statistics);
    void failed(const terrane::Error& error);

private:
    void start(std::function<Result<World>()> obtain);
    void install(std::shared_ptr<Session> session, const Camera& camera);
    void submit(Session::Operation operation);
    void announceChange();
    void onUiThread(std::function<void()> work);

    Plugins plugins_;
    unsigned threads_;
    std::atomic<bool> changePosted_ = false;
    Session::Snapshot snapshot_;
    std::shared_ptr<Session> session_;
    bool askingAboutCache_ = false, askAgain_ = false;
    /// Used on `cacheThread_` only.
    std::weak_ptr<LodCache> measuredCache_;
    QThreadPool background_;
    /// Apart, since a backend may be slow.
    QThreadPool cacheThread_;
};

} // namespace terrane
