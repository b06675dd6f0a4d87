#include "session/session.hpp"

#include "edit/recipes.hpp"

#include <ranges>

namespace terrane {

Session::Session(World world, const Plugins& plugins, const Executor& executor, SessionListener listener,
                 std::shared_ptr<ReadJobs> reads)
    : world_(std::move(world)),
      executor_(executor),
      listener_(std::move(listener)),
      reader_(valueOrThrow(WorldReader::open(world_.folder(), WorldReader::View::Live))),
      reads_(reads ? std::move(reads) : std::make_shared<ReadJobs>(executor, listener_.changed, listener_.failed)),
      generators_(world_, plugins.generators, listener_, [this] { queue_.post([this] { reloadGenerator(); }); }),
      caches_(world_, plugins, listener_),
      streamer_(generators_.status().generator,
                valueOrThrow(WorldReader::open(world_.folder(), WorldReader::View::Live)), executor, listener_.changed),
      preview_(world_, generators_, streamer_, executor),
      snapshot_{generators_.status(), world_.state(), generators_.status().generator},
      cache_(caches_.cache()),
      queue_(world_, executor, listener_),
      pluginFolders_(plugins.folders)
{
    streamer_.setCache(cache_);
    queue_.post([this] {
        generators_.watchFiles();
        valueOrThrow(world_.flush());
    });
    const Result<> listening = attempt([this] {
        lender_.emplace(world_.folder(), [this](std::shared_ptr<WorldLender::Request> request) {
            queue_.postWrite([this, request = std::move(request)] { lend(*request); });
        });
    });
    if (!listening)
        listener_.warned("commands cannot edit this world while it is open here, since " + listening.error().message);
}

Result<std::unique_ptr<Session>> Session::start(World world, const Plugins& plugins, const Executor& executor,
                                                SessionListener listener, std::shared_ptr<ReadJobs> reads)
{
    return attempt([&] {
        return std::unique_ptr<Session>(
            new Session(std::move(world), plugins, executor, std::move(listener), std::move(reads)));
    });
}

Session::~Session()
{
    lender_.reset();
    std::ignore = attempt([this] { queue_.post([this] { generators_.stopWatching(); }); });
    queue_.wait();
}

Session::Snapshot Session::snapshot() const
{
    const std::scoped_lock lock(mutex_);
    return snapshot_;
}

std::shared_ptr<LodCache> Session::cache() const
{
    const std::scoped_lock lock(mutex_);
    return cache_;
}

void Session::submit(Write write, std::string label)
{
    streamer_.expectEdit();
    queue_.postWrite([this, write = std::move(write), label = std::move(label)] {
        storeDrag(); // The steps must keep the order in which the user made them.
        run(write, label);
        preview_.redraw();
    });
}

void Session::submitUndoOrRedo(Write write)
{
    submit([this, write = std::move(write), failuresBefore = queue_.failures()](const EditContext& context) {
        return queue_.failures() == failuresBefore ? write(context) : context.world.unchanged();
    });
}

void Session::apply(Edit edit, std::string layer)
{
    supersede(latestPreview_);
    std::string label = edit.label;
    submit(
        [this, edit = std::move(edit), layer = std::move(layer)](const EditContext& context) {
            preview_.endEditPreview();
            return applyEdit(context, edit, layer);
        },
        std::move(label));
}

void Session::read(std::string label, Reading reading)
{
    queue_.post([this, label = std::move(label), reading = std::move(reading)] {
        const auto world = valueOrThrow(WorldReader::open(world_.folder(), WorldReader::View::Snapshot));
        reads_->start(label, [reading, world, generator = generators_.forWork()](const JobControl& job) {
            reading(*world, *generator, job);
        });
    });
}

void Session::setNote(std::string name, std::string text)
{
    queue_.post([this, name = std::move(name), text = std::move(text)] {
        valueOrThrow(world_.setNote(name, text));
        queue_.flushSoon();
    });
}

void Session::acceptProvenance()
{
    submit([this](const EditContext& context) {
        generators_.acceptProvenance();
        return context.world.unchanged();
    });
}

void Session::setPlugins(Plugins plugins)
{
    queue_.post([this, plugins = std::move(plugins)] mutable {
        generators_.setCatalogue(plugins.generators);
        pluginFolders_ = plugins.folders;
        caches_.setPlugins(std::move(plugins));
        reloadGenerator();
    });
}

void Session::previewEdit(Edit edit, std::string layer)
{
    queue_.post([this, edit = std::move(edit), layer = std::move(layer), stop = supersede(latestPreview_)] mutable {
        if (!stop.stop_requested() && preview_.showEdit(std::move(edit), std::move(layer)))
            publish();
    });
}

void Session::previewLandscape(MakeLandscape make)
{
    queue_.post([this, make = std::move(make), stop = supersede(latestPreview_)] {
        if (stop.stop_requested())
            return;
        preview_.showLandscape(
            attempt([&] { return make({world_, *generators_.forWork(), {executor_}}); }).value_or(nullptr));
        publish();
    });
}

void Session::previewSettings(Settings changes)
{
    queue_.post([this, changes = std::move(changes), stop = supersede(latestSettings_)] mutable {
        if (stop.stop_requested())
            return;
        if (const auto generator = generators_.startWith(std::move(changes))) {
            preview_.showGenerator(*generator);
            publish();
        }
    });
}

void Session::highlight(std::optional<Highlight> mask)
{
    queue_.post([this, mask = std::move(mask)] {
        preview_.showHighlight(mask);
        publish();
    });
}

void Session::compareWith(std::shared_ptr<const Generator> generator)
{
    queue_.post([this, generator = std::move(generator)] {
        preview_.showGenerator(generator);
        publish();
    });
}

void Session::extendDrag(Edit edit, std::string layer)
{
    streamer_.expectEdit();
    queue_.post([this, edit = std::move(edit), layer = std::move(layer), stop = drag_.get_token()] {
        if (stop.stop_requested())
            return;
        if (const Result<> extended = preview_.extendDrag(edit, layer, stop); !extended && !stop.stop_requested())
            listener_.failed(extended.error());
    });
}

void Session::commitDrag()
{
    drag_ = {}; // A later `discardPreview` must not reach the parts of this drag that are still waiting.
    streamer_.expectEdit();
    queue_.postWrite([this] {
        if (!storeDrag())
            publish();
        preview_.redraw();
    });
}

void Session::discardPreview()
{
    supersede(drag_);
    supersede(latestPreview_);
    queue_.post([this] {
        preview_.discardPending();
        preview_.showLandscape(nullptr);
        publish();
        preview_.redraw();
    });
}

bool Session::storeDrag()
{
    preview_.showLandscape(nullptr);
    if (!preview_.endDrag())
        return false;
    run([this](const EditContext& context) { return preview_.storeDraft(context.job); }, "Brush");
    return true;
}

void Session::lend(WorldLender::Request& request)
{
    storeDrag();
    run([&](const EditContext& context) { return world_.lend([&] { request.grant(pluginFolders_, context.job); }); },
        "A command");
    preview_.redraw();
}

void Session::reloadGenerator()
{
    if (!pathSettingsIn(world_.state().recipe.settings).empty())
        run([this](const EditContext&) { return generators_.importFiles(); }, "Reload");
    if (generators_.reload(*snapshot_.shown))
        preview_.showGenerator(nullptr);
    publish();
    preview_.redraw();
}

void Session::run(const Write& write, const std::string& label)
{
    const std::optional<Change> change = queue_.run(write, *generators_.forWork(), label);
    if (!change) {
        publish();
        return;
    }
    const WorldState& before = snapshot_.state;
    if (change->state.cache != before.cache)
        caches_.open();
    // A change is made on the world's own land, and could not be seen on that of another seed.
    if (generators_.follow(before, *change, *snapshot_.shown) ||
        (change->isNewStep && snapshot_.shown->recipe().seed != change->state.recipe.seed))
        preview_.showGenerator(nullptr);
    constexpr auto withChunks = std::views::filter(&Layer::storesChunks);
    const bool isRestacked = !std::ranges::equal(change->state.layers | withChunks, before.layers | withChunks);
    // The generator goes first, since it says where pieces are.
    publish(&*change);
    if (isRestacked)
        streamer_.reloadAllEdits();
    else
        streamer_.reloadEdits(change->columns);
    queue_.flushSoon();
}

void Session::publish(const Change* change)
{
    const bool counts = change != nullptr && (change->isNewStep || change->state.history != snapshot_.state.history);
    Snapshot next{generators_.status(), change ? change->state : snapshot_.state, preview_.shownGenerator(),
                  snapshot_.changeCount + (counts ? 1 : 0)};
    std::shared_ptr<LodCache> cache = caches_.cache();
    if (cache != cache_)
        streamer_.setCache(cache);
    if (next.shown != snapshot_.shown)
        streamer_.setGenerator(next.shown);
    // The old generator and cache end after the lock is released.
    const std::scoped_lock lock(mutex_);
    std::swap(snapshot_, next);
    cache_.swap(cache);
}

} // namespace terrane
