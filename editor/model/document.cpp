#include "model/document.hpp"

#include "base/text.hpp"
#include "model/picture_file.hpp"
#include "model/world_folders.hpp"
#include "model/qt_text.hpp"
#include "world/copy.hpp"
#include "world/write_guard.hpp"

#include <QCoreApplication>
#include <QDesktopServices>
#include <QUrl>

namespace terrane {

namespace {

/// Holds back what a session says while it starts, since the window clears its banner when a world opens. It belongs to
/// the UI thread.
struct EarlyNotices {
    bool isHolding = true;
    std::vector<std::string> lines;
};

} // namespace

Document::Document(Plugins plugins, unsigned threads, QObject* parent)
    : QObject(parent),
      plugins_(std::make_shared<const Plugins>(std::move(plugins))),
      threads_(threads),
      reads_(std::make_shared<ReadJobs>(
          threads, [this] { onUiThread([this] { Q_EMIT readsChanged(); }); },
          [this](const Error& error) { onUiThread([this, error] { Q_EMIT failed(error); }); }))
{
    background_.setMaxThreadCount(1);
    cacheThread_.setMaxThreadCount(1);
}

Document::~Document()
{
    background_.waitForDone();
    cacheThread_.waitForDone();
    session_.reset();
    reads_->wait();
    QCoreApplication::removePostedEvents(this); // one may hold a session that never got installed
}

void Document::onUiThread(std::function<void()> work)
{
    QMetaObject::invokeMethod(this, std::move(work), Qt::QueuedConnection);
}

void Document::inBackground(std::function<std::function<void()>()> work)
{
    background_.start([this, work = std::move(work)] {
        const Result<std::function<void()>> next = attempt(work);
        onUiThread(next ? *next : [this, error = next.error()] { Q_EMIT failed(error); });
    });
}

void Document::announce(const std::string& done, const std::vector<std::string>& warnings)
{
    onUiThread([=, this] {
        if (warnings.empty())
            Q_EMIT reported(toQt(done));
        else
            Q_EMIT warned(toQt(std::format("{}, but {}.", done, joined(warnings, "; "))));
    });
}

void Document::warnOnceOpen(const Error& error)
{
    background_.start([this, error] { onUiThread([this, error] { Q_EMIT warned(sentence(error)); }); });
}

void Document::open(const std::filesystem::path& folder)
{
    // A second opening would find the world locked by the first.
    const std::filesystem::path present = opening_.empty() && session_ ? session_->folder() : opening_;
    if (std::error_code error; !std::filesystem::equivalent(folder, present, error))
        start(folder, [folder] { return World::open(folder); });
}

void Document::create(const std::filesystem::path& folder, const RecipeRequest& request, HeightRange height)
{
    start(folder, [plugins = plugins_, folder, request, height] {
        Recipe blank;
        blank.height = height;
        blank.seed = randomSeed();
        return revise(blank, request, plugins->generators).and_then([&](const Recipe& recipe) {
            return World::create(folder, recipe);
        });
    });
}

void Document::adopt(World world)
{
    const std::filesystem::path folder = world.folder();
    start(folder, [held = std::make_shared<World>(std::move(world))] -> Result<World> { return std::move(*held); });
}

void Document::start(const std::filesystem::path& folder, std::function<Result<World>()> obtain)
{
    opening_ = folder;
    background_.start([this, folder, plugins = plugins_, obtain = std::move(obtain)] {
        const auto early = std::make_shared<EarlyNotices>();
        const auto teller = [this, early](bool isFailure) {
            return [this, early, isFailure](const Error& error) {
                onUiThread([this, early, isFailure, error] {
                    if (early->isHolding)
                        early->lines.push_back(sentence(error).toStdString());
                    else if (isFailure)
                        Q_EMIT failed(error);
                    else
                        Q_EMIT warned(sentence(error));
                });
            };
        };
        const Result<> started = attempt([&] {
            World world = valueOrThrow(obtain());
            std::optional<Camera> camera = parseCamera(valueOrThrow(world.note(cameraNote)).value_or(""));
            const std::vector<Bookmark> bookmarks =
                parseBookmarks(valueOrThrow(world.note(bookmarksNote)).value_or(""));
            std::shared_ptr session =
                valueOrThrow(Session::start(std::move(world), *plugins, threads_,
                                            {[this] { announceChange(); }, teller(true), teller(false)}, reads_));
            if (!camera)
                camera = Camera::over(session->snapshot()
                                          .generator->spawn(session->snapshot().state.landmarks.spawn)
                                          .value_or(Spawn{{0, 64, 0}, 0}));
            rememberWorld(session->folder());
            onUiThread([this, plugins, bookmarks, session = std::move(session), camera = *camera] mutable {
                if (plugins != plugins_) // they changed while it was opening
                    session->setPlugins(*plugins_);
                install(std::move(session), camera, bookmarks);
            });
        });
        onUiThread([this, early, folder, started] {
            if (opening_ == folder)
                opening_.clear();
            early->isHolding = false;
            if (!started)
                Q_EMIT failed(started.error());
            else if (!early->lines.empty())
                Q_EMIT warned(toQt(joined(early->lines, "\n")));
        });
    });
}

void Document::install(std::shared_ptr<Session> session, const Camera& camera, std::vector<Bookmark> bookmarks)
{
    if (session_)
        Q_EMIT aboutToClose();
    bookmarks_ = std::move(bookmarks);
    discard(std::exchange(session_, std::move(session)));
    discard(std::exchange(pinned_, nullptr));
    discard(std::make_shared<Session::Snapshot>(std::exchange(snapshot_, session_->snapshot())));

    Q_EMIT cameraWanted(camera);
    Q_EMIT opened();
    Q_EMIT recipeSettled();
    Q_EMIT changed();
}

/// Its end may close files, unload a library or wait for a helper process.
void Document::discard(std::shared_ptr<const void> last)
{
    background_.start([last = std::move(last)] mutable { last.reset(); });
}

void Document::announceChange()
{
    if (changePosted_.exchange(true))
        return;
    onUiThread([this] {
        changePosted_ = false;
        if (session_)
            takeSnapshot();
    });
}

void Document::takeSnapshot()
{
    const bool settled = session_->pending() == 0;
    Session::Snapshot before = std::exchange(snapshot_, session_->snapshot());
    recipeUnsettled_ = recipeUnsettled_ || before.state.recipe != snapshot_.state.recipe;
    if (!before.generator->sharesInstanceWith(*snapshot_.generator))
        Q_EMIT generatorReplaced();
    if (before.state.recipe != snapshot_.state.recipe ||
        &before.generator->landscape() != &snapshot_.generator->landscape())
        Q_EMIT landChanged(before.generator);
    if (before.generator != snapshot_.generator || before.shown != snapshot_.shown)
        discard(std::make_shared<Session::Snapshot>(std::move(before)));
    if (settled && std::exchange(recipeUnsettled_, false))
        Q_EMIT recipeSettled();
    Q_EMIT changed();
}

void Document::setPlugins(Plugins plugins)
{
    onUiThread([this, fresh = std::make_shared<const Plugins>(std::move(plugins))] {
        discard(std::exchange(plugins_, fresh));
        if (session_)
            session_->setPlugins(*plugins_);
        if (!awaitedGenerator_.empty() && plugins_->generators.named(awaitedGenerator_))
            changeRecipe({std::exchange(awaitedGenerator_, {}), {}, {}});
        Q_EMIT pluginsChanged();
    });
}

void Document::reportBuild(BuildReport report)
{
    onUiThread([this, report = std::move(report)] {
        builds_[report.project] = report;
        Q_EMIT buildsChanged();
    });
}

std::optional<Error> Document::problem() const
{
    if (!session_)
        return std::nullopt;
    return snapshot_.generatorProblem.or_else([this] { return session_->streamer().status().problem; });
}

void Document::submit(Session::Operation operation, std::string label)
{
    if (!session_)
        return;
    session_->submit(std::move(operation), std::move(label));
    announceChange();
}

void Document::submitTravel(Session::Operation operation)
{
    if (!session_)
        return;
    session_->submitTravel(std::move(operation));
    announceChange();
}

void Document::saveCopy(const std::filesystem::path& folder)
{
    if (!session_)
        return;
    session_->read("Save a Copy", [this, folder](WorldReader& world, const Generator&, const JobControl& job) {
        valueOrThrow(copyWorld(world, folder, job));
        announce("Saved a copy in " + folder.string(), {});
    });
}

void Document::savePicture(const QImage& picture, const std::filesystem::path& file)
{
    inBackground([this, picture, file, world = session_ ? session_->folder() : std::filesystem::path(),
                  generator = snapshot_.generator] {
        WriteGuard guard(world);
        if (generator)
            guard.protect(*generator);
        PictureFile(file, guard).write(picture);
        return [this, file] { Q_EMIT reported(tr("Saved %1").arg(pathToQt(file))); };
    });
}

void Document::travelTo(std::int64_t step)
{
    submitTravel([step](const EditContext& context) { return context.world.travelTo(step); });
}

// A held key asks more often than there are steps, and that is no error.
void Document::undo()
{
    submitTravel([](const EditContext& context) {
        return context.world.undo(std::min(context.world.state().history.undoSteps, 1));
    });
}

void Document::redo()
{
    submitTravel([](const EditContext& context) {
        return context.world.redo(std::min(context.world.state().history.redoSteps, 1));
    });
}

void Document::changeRecipe(const RecipeRequest& request)
{
    if (!session_)
        return;
    recipeUnsettled_ = true;
    submit([plugins = plugins_, request](const EditContext& context) {
        return terrane::changeRecipe(context.world, request, plugins->generators);
    });
    endPreview();
}

void Document::preview(const Settings& changes)
{
    if (session_)
        session_->preview(changes);
}

void Document::endPreview()
{
    if (session_)
        session_->show(nullptr);
}

void Document::pin()
{
    discard(std::exchange(pinned_, snapshot_.generator));
    endPreview();
}

void Document::flip()
{
    if (pinned_)
        session_->show(showsPin() ? nullptr : pinned_);
}

void Document::createGenerator(const std::string& id, Language language, bool openSource)
{
    awaitedGenerator_ = id;
    background_.start([=, this, folder = plugins_->userFolder / id] {
        onUiThread([=, this, source = createProject(folder, language)] {
            if (!source)
                Q_EMIT failed(source.error());
            else if (openSource && !QDesktopServices::openUrl(QUrl::fromLocalFile(pathToQt(*source))))
                Q_EMIT failed({"no text editor could be started; open " + source->string() + " yourself"});
        });
    });
}

void Document::changeLandmarks(const std::function<void(Landmarks&)>& change)
{
    submit([change](const EditContext& context) {
        Landmarks landmarks = context.world.state().landmarks;
        change(landmarks);
        return context.world.setLandmarks(landmarks);
    });
}

void Document::chooseCache(const std::string& backend)
{
    submit([plugins = plugins_, backend](const EditContext& context) {
        return terrane::chooseCache(context.world, {backend, context.world.state().cache.limitMebibytes},
                                    plugins->cacheBackends);
    });
}

void Document::clearCache()
{
    if (!session_)
        return;
    // Holding the session instead would keep its world locked for as long as a slow backend takes.
    cacheThread_.start([cache = session_->cache()] {
        if (cache)
            cache->maintain(TERRANE_CACHE_CLEAR);
    });
    askAboutCache();
}

void Document::askAboutCache()
{
    askAgain_ = askingAboutCache_;
    if (!session_ || std::exchange(askingAboutCache_, true))
        return;
    cacheThread_.start([this, cache = session_->cache()] {
        std::optional<LodCache::Statistics> statistics;
        if (cache)
            statistics = cache->maintain(std::exchange(measuredCache_, cache).lock() == cache ? TERRANE_CACHE_FLUSH
                                                                                              : TERRANE_CACHE_MEASURE);
        onUiThread([this, statistics] {
            askingAboutCache_ = false;
            Q_EMIT cacheReported(statistics);
            if (askAgain_)
                askAboutCache();
        });
    });
}

} // namespace terrane
