#include "document.hpp"

#include "base/text.hpp"
#include "picture_file.hpp"
#include "places.hpp"
#include "qt_text.hpp"

#include <QCoreApplication>
#include <QDesktopServices>
#include <QUrl>

namespace terrane {

Document::Document(Plugins plugins, unsigned threads, QObject* parent)
    : QObject(parent), plugins_(std::make_shared<const Plugins>(std::move(plugins))), threads_(threads)
{
    background_.setMaxThreadCount(1);
    cacheThread_.setMaxThreadCount(1);
}

Document::~Document()
{
    background_.waitForDone();
    cacheThread_.waitForDone();
    session_.reset();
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

void Document::open(const std::filesystem::path& folder)
{
    if (std::error_code error; !session_ || !std::filesystem::equivalent(folder, session_->folder(), error))
        start([folder] { return World::open(folder); });
}

void Document::create(const std::filesystem::path& folder, const RecipeRequest& request)
{
    start([plugins = plugins_, folder, request] {
        Recipe blank;
        blank.seed = randomSeed();
        return revise(blank, request, plugins->generators).and_then([&](const Recipe& recipe) {
            return World::create(folder, recipe);
        });
    });
}

void Document::adopt(World world)
{
    start([held = std::make_shared<World>(std::move(world))] -> Result<World> { return std::move(*held); });
}

void Document::start(std::function<Result<World>()> obtain)
{
    background_.start([this, plugins = plugins_, obtain = std::move(obtain)] {
        const auto fail = [this](const Error& error) { onUiThread([this, error] { Q_EMIT failed(error); }); };
        const Result<> started = attempt([&] {
            World world = orAbort(obtain());
            std::optional<Camera> camera = parseCamera(orAbort(world.note(cameraNote)).value_or(""));
            const std::vector<Bookmark> bookmarks = parseBookmarks(orAbort(world.note(bookmarksNote)).value_or(""));
            std::shared_ptr session =
                orAbort(Session::start(std::move(world), *plugins, threads_, {[this] { announceChange(); }, fail}));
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
        if (!started)
            fail(started.error());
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

void Document::saveCopy(const std::filesystem::path& folder)
{
    submit(
        [this, folder](const Workbench& bench) {
            return bench.world.saveCopy(folder, bench.job).transform([&] {
                onUiThread([this, folder] { Q_EMIT reported(tr("Saved a copy in %1").arg(pathToQt(folder))); });
                return bench.world.unchanged();
            });
        },
        "Save a Copy");
}

void Document::savePicture(const QImage& picture, const std::filesystem::path& file)
{
    inBackground([this, picture, file] {
        PictureFile(file).write(picture);
        return [this, file] { Q_EMIT reported(tr("Saved %1").arg(pathToQt(file))); };
    });
}

void Document::travelTo(std::int64_t step)
{
    submit([step](const Workbench& bench) { return bench.world.travelTo(step); });
}

// A held key asks more often than there are steps, and that is no error.
void Document::undo()
{
    submit([](const Workbench& bench) { return bench.world.undo(std::min(bench.world.state().history.undoSteps, 1)); });
}

void Document::redo()
{
    submit([](const Workbench& bench) { return bench.world.redo(std::min(bench.world.state().history.redoSteps, 1)); });
}

void Document::changeRecipe(const RecipeRequest& request)
{
    if (!session_)
        return;
    recipeUnsettled_ = true;
    submit([plugins = plugins_, request](const Workbench& bench) {
        return terrane::changeRecipe(bench.world, request, plugins->generators);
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
    submit([change](const Workbench& bench) {
        Landmarks landmarks = bench.world.state().landmarks;
        change(landmarks);
        return bench.world.setLandmarks(landmarks);
    });
}

void Document::chooseCache(const std::string& backend)
{
    submit([plugins = plugins_, backend](const Workbench& bench) {
        return terrane::chooseCache(bench.world, {backend, bench.world.state().cache.limitMebibytes},
                                    plugins->cacheBackends);
    });
}

void Document::clearCache()
{
    if (!session_)
        return;
    cacheThread_.start([session = session_] {
        if (const auto cache = session->cache())
            cache->maintain(TERRANE_CACHE_CLEAR);
    });
    askAboutCache();
}

void Document::askAboutCache()
{
    askAgain_ = askingAboutCache_;
    if (!session_ || std::exchange(askingAboutCache_, true))
        return;
    cacheThread_.start([this, session = session_] {
        std::optional<LodCache::Statistics> statistics;
        if (const auto cache = session->cache())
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
