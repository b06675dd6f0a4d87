#include "model/document.hpp"

#include "model/world_folders.hpp"
#include "world/copy.hpp"

#include <QCoreApplication>

namespace terrane {
namespace {

/// Holds back a session's messages while it starts, since the window clears its banner when a world opens. Only the
/// UI thread uses it.
struct EarlyNotices {
    bool isHolding = true;
    QStringList lines;
};

} // namespace

Document::Document(Plugins plugins, const Executor& executor, BackgroundQueue& background, Notifications& notifications)
    : background_(background),
      notifications_(notifications),

      executor_(executor),
      reads_(std::make_shared<ReadJobs>(
          executor, [this] { background_.onUiThread([this] { Q_EMIT readsChanged(); }); },
          [this](const Error& error) { notifications_.fail(error); }))
{
    plugins_ = withStartsShown(std::move(plugins));
}

std::shared_ptr<const Plugins> Document::withStartsShown(Plugins plugins) const
{
    plugins.generators.controlStartsWith([reads = reads_] { return reads->follow("Starting the generator"); });
    return std::make_shared<const Plugins>(std::move(plugins));
}

Document::~Document()
{
    reads_->cancelFollowed();
    background_.waitForDone();
    session_.reset();
    reads_->wait();
    QCoreApplication::removePostedEvents(&background_); // an event may hold a session that was never installed
}

void Document::warnOnceOpen(const std::string& warning)
{
    background_.run([this, warning] { return [this, warning] { notifications_.warn(sentence(warning)); }; });
}

void Document::open(const std::filesystem::path& folder)
{
    // A second opening would find the world locked by the first.
    const std::filesystem::path present = opening_.empty() && session_ ? session_->folder() : opening_;
    if (std::error_code error; !std::filesystem::equivalent(folder, present, error))
        start(folder, [folder] { return World::open(folder); });
}

void Document::create(const std::filesystem::path& folder, const RecipeRequest& request, HeightRange height,
                      const std::function<void(World&)>& prepare)
{
    start(folder, [plugins = plugins_, folder, request, height, prepare] -> Result<World> {
        Recipe blank;
        blank.height = height;
        blank.seed = randomSeed();
        World world = valueOrThrow(World::create(folder, valueOrThrow(revise(blank, request, plugins->generators))));
        if (prepare)
            prepare(world);
        return world;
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
    background_.run([this, folder, plugins = plugins_, loaders = loaders_, obtain = std::move(obtain)] {
        const auto early = std::make_shared<EarlyNotices>();
        const auto holdOrShow = [this, early](const QString& line, const Continuation& show) {
            background_.onUiThread([early, line, show] {
                if (early->isHolding)
                    early->lines += line;
                else
                    show();
            });
        };
        const SessionListener listener{
            [this] { requestSnapshot(); },
            [=, this](const Error& error) { holdOrShow(sentence(error), [=, this] { notifications_.fail(error); }); },
            [=, this](const std::string& warning) {
                holdOrShow(sentence(warning), [=, this] { notifications_.warn(sentence(warning)); });
            }};
        const Result<> started = attempt([&] {
            std::shared_ptr session =
                valueOrThrow(Session::start(valueOrThrow(obtain()), *plugins, executor_, listener, reads_));
            std::vector<Continuation> loaded(loaders.size());
            std::ranges::transform(loaders, loaded.begin(),
                                   [&](const Loader& load) { return load(*session->reader(), session->snapshot()); });
            rememberWorld(session->folder());
            background_.onUiThread([this, plugins, loaded, session = std::move(session)] mutable {
                if (plugins != plugins_) // the plugins changed while the world was opening
                    session->setPlugins(*plugins_);
                install(std::move(session), loaded);
            });
        });
        return [this, early, folder, started] {
            if (opening_ == folder)
                opening_.clear();
            early->isHolding = false;
            if (!started)
                notifications_.fail(started.error());
            else if (!early->lines.empty())
                notifications_.warn(early->lines.join('\n'));
        };
    });
}

void Document::install(std::shared_ptr<Session> session, const std::vector<Continuation>& loaded)
{
    if (session_)
        Q_EMIT aboutToClose();
    background_.discard(std::exchange(session_, std::move(session)));
    background_.discard(std::exchange(pinned_, nullptr));
    background_.discard(std::make_shared<Session::Snapshot>(std::exchange(snapshot_, session_->snapshot())));
    for (const Continuation& apply : loaded)
        apply();
    Q_EMIT opened();
    Q_EMIT recipeSettled();
    Q_EMIT changed();
}

void Document::requestSnapshot()
{
    if (isSnapshotRequested_.exchange(true))
        return;
    background_.onUiThread([this] {
        isSnapshotRequested_ = false;
        if (session_)
            takeSnapshot();
    });
}

void Document::takeSnapshot()
{
    const bool settled = session_->pending() == 0;
    Session::Snapshot before = std::exchange(snapshot_, session_->snapshot());
    isRecipeUnsettled_ = isRecipeUnsettled_ || before.state.recipe != snapshot_.state.recipe;
    if (!before.generator->sharesInstanceWith(*snapshot_.generator))
        Q_EMIT generatorReplaced();
    if (before.state.recipe != snapshot_.state.recipe ||
        &before.generator->landscape() != &snapshot_.generator->landscape())
        Q_EMIT landChanged(before.generator);
    if (before.generator != snapshot_.generator || before.shown != snapshot_.shown)
        background_.discard(std::make_shared<Session::Snapshot>(std::move(before)));
    if (settled && std::exchange(isRecipeUnsettled_, false))
        Q_EMIT recipeSettled();
    Q_EMIT changed();
}

void Document::setPlugins(Plugins plugins)
{
    background_.onUiThread([this, fresh = withStartsShown(std::move(plugins))] {
        background_.discard(std::exchange(plugins_, fresh));
        if (session_)
            session_->setPlugins(*plugins_);
        Q_EMIT pluginsChanged();
    });
}

std::optional<Error> Document::problem() const
{
    if (const GeneratorType* renamed = snapshot_.generatorProblem ? renamedGenerator() : nullptr)
        return Error{ErrorCode::PluginMissing,
                     std::format("this world uses the generator {:?}, and {} now has the id {:?}",
                                 snapshot_.state.recipe.generator, renamed->plugin.file.filename().string(),
                                 renamed->plugin.id)};
    if (const std::optional<Error>& problem = snapshot_.generatorProblem;
        problem && problem->code == ErrorCode::PluginMissing)
        return Error{problem->code, std::format("{}. Plugins are installed by copying them to {}", problem->message,
                                                plugins_->paths.userPlugins.string())};
    return snapshot_.generatorProblem.or_else([this] { return streamStatus().problem; });
}

void Document::submit(Session::Write write, std::string label)
{
    if (!session_)
        return;
    session_->submit(std::move(write), std::move(label));
    requestSnapshot();
}

void Document::submitUndoOrRedo(Session::Write write)
{
    if (!session_)
        return;
    session_->submitUndoOrRedo(std::move(write));
    requestSnapshot();
}

void Document::read(std::string label, Session::Reading reading)
{
    if (session_)
        session_->read(std::move(label), std::move(reading));
}

void Document::saveCopy(const std::filesystem::path& folder)
{
    read("Save a Copy", [this, folder](WorldReader& world, const Generator&, const JobControl& job) {
        valueOrThrow(copyWorld(world, folder, job));
        notifications_.reportDone("Saved a copy in " + folder.string());
    });
}

void Document::travelTo(std::int64_t step)
{
    submitUndoOrRedo([step](const EditContext& context) { return context.world.travelTo(step); });
}

// A held key may ask for more steps than there are, which is not an error.
void Document::undo()
{
    submitUndoOrRedo([](const EditContext& context) {
        return context.world.undo(std::min(context.world.state().history.undoSteps, 1));
    });
}

void Document::redo()
{
    submitUndoOrRedo([](const EditContext& context) {
        return context.world.redo(std::min(context.world.state().history.redoSteps, 1));
    });
}

void Document::changeRecipe(const RecipeRequest& request)
{
    if (!session_)
        return;
    isRecipeUnsettled_ = true;
    submit([plugins = plugins_, request](const EditContext& context) {
        return terrane::changeRecipe(context.world, request, plugins->generators);
    });
    endPreview();
}

const GeneratorType* Document::renamedGenerator() const
{
    if (!snapshot_.generator)
        return nullptr;
    return plugins_->generators.successorOf(snapshot_.state.recipe.generator, snapshot_.generator->plugin().file);
}

void Document::followGenerator()
{
    const Recipe& recipe = snapshot_.state.recipe;
    RecipeRequest request{recipe.generator, {}, {}};
    if (const GeneratorType* renamed = renamedGenerator()) {
        request.generator = renamed->plugin.id;
        for (const SettingSpec& spec : renamed->settings)
            if (const auto old = recipe.settings.find(spec.key);
                old != recipe.settings.end() && spec.parse(toText(old->second)))
                request.assignments.push_back(spec.key + '=' + toText(old->second));
    }
    changeRecipe(request);
}

void Document::changeLandmarks(const std::function<void(Landmarks&)>& change)
{
    submit([change](const EditContext& context) {
        Landmarks landmarks = context.world.state().landmarks;
        change(landmarks);
        return context.world.setLandmarks(landmarks);
    });
}

void Document::setNote(std::string_view name, std::string text)
{
    if (session_)
        session_->setNote(std::string(name), std::move(text));
}

void Document::acceptProvenance()
{
    if (session_)
        session_->acceptProvenance();
}

void Document::previewSettings(const Settings& changes)
{
    if (session_)
        session_->previewSettings(changes);
}

void Document::previewLandscape(Session::MakeLandscape reshaping)
{
    if (session_)
        session_->previewLandscape(std::move(reshaping));
}

void Document::endPreview()
{
    if (session_)
        session_->compareWith(nullptr);
}

void Document::previewGenerator(std::shared_ptr<const Generator> generator)
{
    if (session_)
        session_->compareWith(std::move(generator));
}

void Document::pinRecipe()
{
    background_.discard(std::exchange(pinned_, snapshot_.generator));
    endPreview();
}

void Document::togglePinnedRecipe()
{
    if (pinned_)
        session_->compareWith(showsPinnedRecipe() ? nullptr : pinned_);
}

bool Document::showsPinnedRecipe() const
{
    return pinned_ && pinned_->sharesInstanceWith(*snapshot_.shown) &&
           !pinned_->sharesInstanceWith(*snapshot_.generator);
}

} // namespace terrane
