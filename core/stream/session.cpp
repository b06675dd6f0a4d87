#include "stream/session.hpp"

#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/thread_pool.hpp>
#include <ranges>

namespace terrane {

struct Session::Writer {
    boost::asio::thread_pool thread{1};
    boost::asio::steady_timer flushTimer{thread};
};

Session::Session(World world, Plugins plugins, unsigned threads, Listener listener)
    : world_(std::move(world)),
      plugins_(std::move(plugins)),
      listener_(std::move(listener)),
      threads_(threads),
      reader_(orAbort(WorldReader::open(world_.folder(), WorldReader::View::Live))),
      writer_(std::make_unique<Writer>())
{
    landscape_ = orAbort(world_.reader().landscape());
    snapshot_ = snapshotOf(world_.state());
    streamer_ = std::make_unique<Streamer>(snapshot_.shown,
                                           orAbort(WorldReader::open(world_.folder(), WorldReader::View::Live)),
                                           threads, listener_.changed);
    useCache(snapshot_.state.cache);
    boost::asio::post(writer_->thread, [this] { watchFiles(*snapshot_.generator); });
}

Result<std::unique_ptr<Session>> Session::start(World world, Plugins plugins, unsigned threads, Listener listener)
{
    return attempt([&] {
        return std::unique_ptr<Session>(
            new Session(std::move(world), std::move(plugins), threads, std::move(listener)));
    });
}

Session::~Session()
{
    // Closing the world flushes it. If the timer cannot be cancelled, closing only takes a second longer.
    std::ignore = attempt([this] {
        boost::asio::post(writer_->thread, [this] {
            closing_ = true;
            watcher_.reset();
            writer_->flushTimer.cancel();
        });
    });
    writer_->thread.join();
}

Session::Snapshot Session::snapshotOf(WorldState state) const
{
    const auto type = plugins_.generators.forRecipe(state.recipe);
    const auto generator = type.and_then([&](const GeneratorType& found) -> Result<std::shared_ptr<const Generator>> {
        // What was being previewed is already running, and on screen.
        if (const auto& shown = snapshot_.shown; shown && shown->buildDigest() == found.plugin.digest &&
                                                 shown->recipe() == found.fit(state.recipe) && !shown->isOutdated())
            return shown;
        return Generator::create(found, state.recipe);
    });
    const auto running = (generator ? *generator : Generator::standIn(state.recipe))->under(landscape_);
    running->sendWarningsTo(listener_.failed);
    return {std::move(state), running, running, generator ? std::nullopt : std::optional(generator.error())};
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

/// The world works without one, so a failure is only reported.
void Session::useCache(const CacheChoice& choice)
{
    const auto opened = openCache(world_.folder(), choice, plugins_.cacheBackends, false, listener_.failed);
    if (!opened)
        listener_.failed(opened.error());
    std::shared_ptr<LodCache> cache = opened.value_or(nullptr);
    streamer_->setCache(cache);
    const std::scoped_lock lock(mutex_);
    cache_.swap(cache);
}

void Session::post(std::function<void()> work)
{
    ++pending_;
    boost::asio::post(writer_->thread, [this, work = std::move(work)] mutable {
        std::exchange(work, {})();
        --pending_;
        listener_.changed();
    });
}

void Session::submit(Operation operation, std::string label)
{
    ++unsaved_;
    post([this, operation = std::move(operation), label = std::move(label), stop = stopToken(),
          failuresBefore = failures_.load()] {
        storeStroke(stop);
        if (failures_ == failuresBefore && !stop.stop_requested())
            run(operation, label, stop);
        dropLandSketch();
        showSketch();
        --unsaved_;
    });
}

std::stop_token Session::stopToken() const
{
    const std::scoped_lock lock(mutex_);
    return stop_.get_token();
}

void Session::cancel()
{
    const std::scoped_lock lock(mutex_);
    std::exchange(stop_, {}).request_stop();
}

std::optional<Session::Activity> Session::activity() const
{
    const std::scoped_lock lock(mutex_);
    return activity_;
}

void Session::setNote(std::string name, std::string text)
{
    post([this, name = std::move(name), text = std::move(text)] {
        if (const Result<> stored = world_.setNote(name, text); !stored)
            listener_.failed(stored.error());
    });
}

void Session::setPlugins(Plugins plugins)
{
    post([this, plugins = std::move(plugins)] mutable { reload(std::move(plugins)); });
}

void Session::reload(Plugins plugins)
{
    plugins_ = std::move(plugins);
    Snapshot next = snapshot();
    if (const auto backend = plugins_.cacheBackends.find(next.state.cache.backend);
        backend != plugins_.cacheBackends.end() && (!cache_ || cache_->backend().digest != backend->second.digest))
        useCache(next.state.cache);

    const auto type = plugins_.generators.forRecipe(next.state.recipe);
    if (type && type->plugin.digest == next.generator->buildDigest() && !next.generator->isOutdated())
        next.generatorProblem.reset();
    else if (Snapshot fresh = snapshotOf(next.state); fresh.generatorProblem)
        next.generatorProblem = fresh.generatorProblem;
    else
        next = std::move(fresh);
    publish(std::move(next));
    if (stroke_ == Stroke::None)
        showSketch();
}

void Session::watchFiles(const Generator& generator)
{
    const std::set<std::filesystem::path> folders = generator.watchedFolders();
    if (closing_ || std::exchange(watched_, folders) == folders)
        return;
    watcher_.reset();
    const auto look = [this, watched = folders](const std::stop_token&) {
        if (snapshot().generator->isOutdated())
            post([this] { reload(plugins_); });
        return watched;
    };
    if (const Result<> started = folders.empty() ? Result<>() : attempt([&] { watcher_.emplace(look); }); !started)
        listener_.failed({"the land will not follow its files, since " + started.error().message});
}

void Session::preview(Settings changes)
{
    post([this, changes = std::move(changes), number = ++previews_] mutable {
        if (number != previews_)
            return;
        Recipe recipe = snapshot_.state.recipe;
        changes.merge(recipe.settings);
        recipe.settings = std::move(changes);
        // If it cannot start, the user hears so on committing it.
        if (const auto generator = Generator::create(plugins_.generators, recipe)) {
            Snapshot next = snapshot();
            next.shown = *generator;
            publish(std::move(next));
        }
    });
}

void Session::show(std::shared_ptr<const Generator> generator)
{
    post([this, generator = std::move(generator)] {
        Snapshot next = snapshot();
        next.shown = generator ? generator : next.generator;
        publish(std::move(next));
    });
}

void Session::publish(Snapshot next)
{
    watchFiles(*next.generator);
    const bool showsOwn = next.shown->sharesInstanceWith(*next.generator);
    next.generator = next.generator->under(landscape_);
    next.shown = (showsOwn ? next.generator : next.shown)->under(landSketch_ ? landSketch_ : landscape_);
    if (next.shown != snapshot_.shown)
        streamer_->setGenerator(next.shown);
    const std::scoped_lock lock(mutex_);
    std::swap(snapshot_, next);
}

void Session::run(const Operation& operation, const std::string& label, const std::stop_token& stop)
{
    const auto announce = [this](std::optional<Activity> activity) {
        const std::scoped_lock lock(mutex_);
        activity_ = std::move(activity);
    };
    const auto progress = [&, next = Clock::now() + std::chrono::milliseconds(250)](double done) mutable {
        if (Clock::now() < next)
            return;
        next = Clock::now() + std::chrono::milliseconds(50);
        announce(Activity{label, done});
        listener_.changed();
    };
    Result<Change> change = attempt([&] {
        Change done = orAbort(operation({world_, *snapshot_.generator, {threads_, progress, stop}}));
        landscape_ = orAbort(world_.reader().landscape());
        return done;
    });
    announce(std::nullopt);
    if (!change) {
        if (!stop.stop_requested()) {
            ++failures_;
            listener_.failed(change.error());
        }
        return;
    }
    Snapshot next = snapshot();
    if (change->state.cache != next.state.cache)
        useCache(change->state.cache);
    if (change->state.recipe != next.state.recipe)
        next = snapshotOf(change->state);
    const auto voxelLayersOf = [](const WorldState& state) {
        return state.layers | std::views::filter(&Layer::holdsVoxels);
    };
    const bool restacked = !std::ranges::equal(voxelLayersOf(change->state), voxelLayersOf(snapshot_.state));
    next.state = std::move(change->state);
    landSketch_.reset();
    publish(std::move(next)); // first, since it says where pieces are
    if (restacked)
        streamer_->reloadAllEdits();
    else
        streamer_->reloadEdits(change->columns);
    flushSoon();
}

/// In a pause, so that waiting for the disk never delays an edit.
void Session::flushSoon()
{
    writer_->flushTimer.expires_after(std::chrono::seconds(1));
    writer_->flushTimer.async_wait([this](const boost::system::error_code& cancelled) {
        if (cancelled)
            return;
        if (const Result<> flushed = world_.flush(); !flushed)
            listener_.failed(flushed.error());
    });
}

} // namespace terrane
