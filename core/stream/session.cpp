#include "stream/session.hpp"

#include "edit/following_files.hpp"
#include "edit/provenance.hpp"
#include "edit/recipes.hpp"

#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/thread_pool.hpp>
#include <ranges>

namespace terrane {

struct Session::Writer {
    boost::asio::thread_pool thread{1};
    boost::asio::steady_timer flushTimer{thread};
};

Session::Session(World world, Plugins plugins, unsigned threads, Listener listener, std::shared_ptr<ReadJobs> reads)
    : world_(std::move(world)),
      plugins_(std::move(plugins)),
      listener_(std::move(listener)),
      threads_(threads),
      reader_(valueOrThrow(WorldReader::open(world_.folder(), WorldReader::View::Live))),
      reads_(reads ? std::move(reads) : std::make_shared<ReadJobs>(threads, listener_.changed, listener_.failed)),
      writer_(std::make_unique<Writer>())
{
    if (const Result<Change> followed = followFiles(); !followed)
        listener_.failed(followed.error());
    leaveCrashedBackend();
    landscape_ = valueOrThrow(world_.landscape());
    snapshot_ = snapshotOf(world_.state());
    snapshot_.provenanceChange = reviewProvenance(snapshot_, true);
    streamer_ = std::make_unique<Streamer>(snapshot_.shown,
                                           valueOrThrow(WorldReader::open(world_.folder(), WorldReader::View::Live)),
                                           threads, listener_.changed);
    useCache(snapshot_.state.cache);
    boost::asio::post(writer_->thread, [this] {
        watchFiles(snapshot_);
        if (const Result<> flushed = world_.flush(); !flushed)
            listener_.failed(flushed.error());
    });
}

Result<std::unique_ptr<Session>> Session::start(World world, Plugins plugins, unsigned threads, Listener listener,
                                                std::shared_ptr<ReadJobs> reads)
{
    return attempt([&] {
        return std::unique_ptr<Session>(
            new Session(std::move(world), std::move(plugins), threads, std::move(listener), std::move(reads)));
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
    const Result<Recipe> located = attempt([&] { return world_.files().locate(state.recipe); });
    const auto generator = type.and_then([&](const GeneratorType& found) -> Result<std::shared_ptr<const Generator>> {
        if (!located)
            return std::unexpected(located.error());
        // What was being previewed is already running, and on screen.
        if (const auto& shown = snapshot_.shown; shown && shown->buildDigest() == found.plugin.digest &&
                                                 shown->recipe() == found.fit(*located) && !shown->isOutdated())
            return shown;
        return Generator::create(found, *located);
    });
    const auto running = (generator ? *generator : Generator::standIn(state.recipe))->withLandscape(landscape_);
    running->sendWarningsTo(listener_.warned);
    Snapshot next{.state = std::move(state),
                  .generator = running,
                  .shown = running,
                  .generatorProblem = {},
                  .changeCount = snapshot_.changeCount};
    if (generator)
        return next;
    next.generatorProblem = generator.error();
    next.lacksLand = true;
    for (const SettingSpec& spec : type.value_or(GeneratorType()).settings)
        if (spec.type == SettingType::File && !next.state.recipe.fileOf(spec.key).empty() &&
            (!located || !located->locations.contains(spec.key)))
            next.lostFile = spec.key;
    return next;
}

std::shared_ptr<const Generator> Session::workingGenerator() const
{
    if (!snapshot_.lacksLand)
        return snapshot_.generator;
    return Generator::unavailable(snapshot_.state.recipe, snapshot_.generatorProblem.value_or(Error()))
        ->withLandscape(landscape_);
}

std::optional<std::string> Session::reviewProvenance(const Snapshot& snapshot, bool tells)
{
    constexpr std::string_view toldNote = "told_of_provenance";
    const auto review = [&] {
        const std::optional<std::string> change = changeOfProvenance(world_.reader(), *snapshot.generator);
        // An author who has watched a build arrive needs no word of it, now or at the next start.
        if (const std::string present = change ? Provenance::of(*snapshot.generator).text() : "";
            valueOrThrow(world_.note(toldNote)).value_or("") != present) {
            if (change && tells)
                listener_.warned({*change});
            valueOrThrow(world_.setNote(toldNote, present));
        }
        return change;
    };
    // If the disk fails here, the next edit reports that.
    return snapshot.lacksLand ? std::nullopt : attempt(review).value_or(std::nullopt);
}

void Session::acceptProvenance()
{
    submit([this](const EditContext& context) {
        if (!snapshot_.lacksLand)
            recordProvenance(context.world, context.generator);
        Snapshot next = snapshot();
        next.provenanceChange = reviewProvenance(next, false);
        publish(std::move(next));
        return context.world.unchanged();
    });
}

void Session::leaveCrashedBackend()
{
    const CacheChoice choice = world_.state().cache;
    const auto backend = plugins_.cacheBackends.find(choice.backend);
    if (!diedWithBackend(world_.folder(), backend == plugins_.cacheBackends.end() ? nullptr : &backend->second))
        return;
    const CacheChoice usual{.limitMebibytes = choice.limitMebibytes};
    if (choice != usual && world_.setCacheChoice(usual))
        listener_.warned({std::format("Terrane crashed or was killed while it used the cache backend {}, so this world "
                                      "now uses {}; the Picture panel changes it back",
                                      choice.backend, usual.backend)});
    else
        plugins_.cacheBackends.erase(backend);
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
    auto opened = openMarkedCache(world_.folder(), choice, plugins_.cacheBackends, listener_.failed);
    if (!opened) {
        Error error = opened.error();
        for (const PluginRecord& record : plugins_.records)
            if (record.id == choice.backend && record.error)
                error.message = std::format("the cache backend {} did not load: {}", record.id, record.error->message);
        const CacheChoice usual{.limitMebibytes = choice.limitMebibytes};
        if (choice != usual)
            opened = openMarkedCache(world_.folder(), usual, plugins_.cacheBackends, listener_.failed);
        listener_.failed({opened ? std::format("the far view uses {} for now, since {}", usual.backend, error.message)
                                 : error.message});
    }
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
    post([this, operation = std::move(operation), label = std::move(label)] {
        storeStroke();
        run(operation, label);
        dropLandSketch();
        showSketch();
        --unsaved_;
    });
}

void Session::submitTravel(Operation operation)
{
    submit([this, operation = std::move(operation), failuresBefore = failures_.load()](const EditContext& context) {
        return failures_ == failuresBefore ? operation(context) : context.world.unchanged();
    });
}

void Session::read(std::string label, Reading reading)
{
    post([this, label = std::move(label), reading = std::move(reading)] {
        const auto reader = WorldReader::open(world_.folder(), WorldReader::View::Snapshot);
        if (!reader)
            listener_.failed(reader.error());
        else
            reads_->start(label, [reading, world = *reader, generator = workingGenerator()](const JobControl& job) {
                reading(*world, *generator, job);
            });
    });
}

void Session::cancel()
{
    const std::scoped_lock lock(mutex_);
    runningStop_.request_stop();
}

std::optional<Activity> Session::activity() const
{
    const std::scoped_lock lock(mutex_);
    return activity_;
}

void Session::setNote(std::string name, std::string text)
{
    post([this, name = std::move(name), text = std::move(text)] {
        if (const Result<> stored = world_.setNote(name, text); !stored)
            listener_.failed(stored.error());
        flushSoon();
    });
}

void Session::setPlugins(Plugins plugins)
{
    post([this, plugins = std::move(plugins)] mutable { reload(std::move(plugins)); });
}

void Session::reload(Plugins plugins)
{
    plugins_ = std::move(plugins);
    if (!pathSettingsIn(world_.state().recipe.settings).empty())
        run([this](const EditContext&) { return followFiles(); }, "Reload");
    Snapshot next = snapshot();
    if (const auto backend = plugins_.cacheBackends.find(next.state.cache.backend);
        backend != plugins_.cacheBackends.end() && (!cache_ || cache_->backend().digest != backend->second.digest))
        useCache(next.state.cache);

    const auto type = plugins_.generators.forRecipe(next.state.recipe);
    if (type && !next.lacksLand && type->plugin.digest == next.generator->buildDigest() &&
        !next.generator->isOutdated()) {
        next.generatorProblem.reset();
        next.lostFile.reset();
    } else if (Snapshot fresh = snapshotOf(next.state); fresh.generatorProblem) {
        next.generatorProblem = fresh.generatorProblem;
        next.lostFile = fresh.lostFile;
    } else {
        next = std::move(fresh);
        next.provenanceChange = reviewProvenance(next, false);
    }
    publish(std::move(next));
    if (stroke_ == Stroke::None)
        showSketch();
}

Result<Change> Session::followFiles()
{
    return terrane::followFiles(
        world_, [this](const Recipe& recipe) { return plugins_.generators.forRecipe(recipe); }, listener_.warned);
}

void Session::watchFiles(const Snapshot& snapshot)
{
    // The generator may be reading the world's copy, or may not have started for lack of the original.
    const std::set<std::filesystem::path> originals = world_.files().pathsOfOriginals(snapshot.state.recipe.settings);
    FolderWatcher::Folders folders = snapshot.generator->watchedFolders();
    for (const std::filesystem::path& original : originals)
        folders.insert({original.parent_path(), realPath(original).parent_path()});
    if (closing_ || std::exchange(watched_, {folders, originals}) == std::pair(folders, originals))
        return;
    watcher_.reset();
    if (folders.empty())
        return;
    const auto look = [this, folders, originals,
                       last = std::optional<std::uint64_t>()](const std::stop_token&) mutable {
        const std::uint64_t stamp =
            std::ranges::fold_left(originals | std::views::transform(stampWithSideFiles), std::uint64_t(), std::plus());
        if (std::exchange(last, stamp) != stamp || this->snapshot().generator->isOutdated())
            post([this] { reload(plugins_); });
        return folders;
    };
    if (const Result<> started = attempt([&] { watcher_.emplace(look, listener_.warned); }); !started)
        listener_.failed({"the land will not follow its files, since " + started.error().message});
}

void Session::preview(Settings changes)
{
    post([this, changes = std::move(changes), number = ++previews_] mutable {
        if (number != previews_)
            return;
        Recipe recipe = snapshot_.state.recipe;
        if (!snapshot_.lacksLand) {
            recipe.assets = snapshot_.generator->recipe().assets;
            recipe.locations = snapshot_.generator->recipe().locations;
        }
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
    watchFiles(next);
    const bool showsOwn = next.shown->sharesInstanceWith(*next.generator);
    next.generator = next.generator->withLandscape(landscape_);
    next.shown = (showsOwn ? next.generator : next.shown)->withLandscape(landSketch_ ? landSketch_ : landscape_);
    if (next.shown != snapshot_.shown)
        streamer_->setGenerator(next.shown);
    const std::scoped_lock lock(mutex_);
    std::swap(snapshot_, next);
}

void Session::run(const Operation& operation, const std::string& label)
{
    const std::stop_source stop;
    const auto announce = [&](std::optional<Activity> activity) {
        const std::scoped_lock lock(mutex_);
        runningStop_ = stop;
        activity_ = std::move(activity);
    };
    const Progress progress = throttled([&](double done) {
        announce(Activity{stop, label, done});
        listener_.changed();
    });
    announce(std::nullopt);
    const Result<Change> change = attempt(
        [&] { return valueOrThrow(operation({world_, *workingGenerator(), {threads_, progress, stop.get_token()}})); });
    announce(std::nullopt);
    if (change) {
        showChange(*change);
        return;
    }
    ++failures_;
    if (!stop.stop_requested())
        listener_.failed(change.error());
}

void Session::showChange(const Change& change)
{
    landscape_ = world_.landscape().value_or(landscape_); // The world has read it before committing.
    Snapshot next = snapshot();
    if (change.state.cache != next.state.cache)
        useCache(change.state.cache);
    const bool restarts =
        change.state.recipe != next.state.recipe || (next.lacksLand && change.state.links != next.state.links);
    if (restarts)
        next = snapshotOf(change.state);
    if (const Result<> recorded = attempt([&] {
            if (!next.lacksLand && change.state.history != snapshot_.state.history &&
                needsProvenance(world_, snapshot_.state, change))
                recordProvenance(world_, *next.generator);
        });
        !recorded)
        listener_.failed(recorded.error());
    if (restarts || change.state.hasEdits != snapshot_.state.hasEdits)
        next.provenanceChange = reviewProvenance(next, false);
    if (change.isNewStep || change.state.history != snapshot_.state.history)
        ++next.changeCount;
    const auto voxelLayersOf = [](const WorldState& state) {
        return state.layers | std::views::filter(&Layer::holdsVoxels);
    };
    const bool restacked = !std::ranges::equal(voxelLayersOf(change.state), voxelLayersOf(snapshot_.state));
    next.state = change.state;
    landSketch_.reset();
    publish(std::move(next)); // first, since it says where pieces are
    if (restacked)
        streamer_->reloadAllEdits();
    else
        streamer_->reloadEdits(change.columns);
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
