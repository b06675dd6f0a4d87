#include "stream/streamer.hpp"

#include "stream/landscape_change.hpp"

#include <thread>

namespace terrane {

Streamer::Streamer(std::shared_ptr<const Generator> generator, std::shared_ptr<WorldReader> reader,
                   const Executor& executor, std::function<void()> onProgress)
    : reader_(std::move(reader)),
      onProgress_(std::move(onProgress)),
      summaries_(reader_),
      inputs_{std::move(generator)},
      workers_(executor, executor.concurrency(), [this] { return claim(false); }),
      editWorker_(executor, 1, [this] { return claim(true); })
{
    far_.setIdentity(std::make_shared<LodIdentity>(*inputs_.generator));
}

Streamer::~Streamer()
{
    {
        std::unique_lock lock(mutex_);
        isClosing_ = true;
        near_.cancelJobs();
        far_.cancelJobs();
        progressed_.wait(lock, [this] { return far_.runningLookups() == 0; });
    }
    editWorker_.stop();
    workers_.stop();
}

void Streamer::change(const std::function<void()>& apply)
{
    std::shared_ptr<const TerrainView> oldView; // It may hold the last of a generator, which must end outside the lock.
    const std::scoped_lock lock(mutex_);
    apply();
    view_.swap(oldView);
    workers_.wake();
}

void Streamer::setFocus(const Focus& focus)
{
    const std::scoped_lock lock(mutex_);
    const bool regionsChanged = far_.refocus(focus, inputs_.generator->recipe().height);
    if (near_.refocus(focus) || regionsChanged) {
        retryFailedReads();
        view_.reset();
        workers_.wake();
    }
}

void Streamer::retryFailedReads()
{
    near_.retryFailedReads();
    far_.retryFailedReads();
}

void Streamer::setGenerator(const std::shared_ptr<const Generator>& generator)
{
    auto identity = std::make_shared<const LodIdentity>(*generator);
    std::shared_ptr<const Generator> before; // It must end outside the lock.
    change([&] {
        far_.setIdentity(std::move(identity));
        before = std::exchange(inputs_.generator, generator);
        if (generator->sharesInstanceWith(*before))
            return;
        problem_.reset();
        near_.reloadAllLand(true);
        far_.reloadAllLand();
    });
    if (generator->sharesInstanceWith(*before))
        followLandscape(*before, *generator);
}

void Streamer::followLandscape(const Generator& before, const Generator& after)
{
    const std::optional<Area> difference = after.landscape().differenceFrom(before.landscape());
    if (!difference)
        return;
    constexpr auto positions = std::views::transform([](const auto& slot) { return slot->position; });
    std::unique_lock lock(mutex_);
    std::vector columns(std::from_range, near_.slots() | positions);
    std::vector regions(std::from_range, far_.slots() | positions);
    // Digests are slow, and the UI thread waits for this lock. A slot added meanwhile starts with the new landscape.
    lock.unlock();

    const LandscapeChange land(before, after, *difference);
    const auto sameColumns =
        std::ranges::partition(columns, [&](ColumnPos column) { return land.reshapes(Area::ofColumn(column)); });
    const auto sameRegions = std::ranges::partition(
        regions, [&](RegionPos region) { return land.reshapes(region.sampledArea(), region.cellSize()); });
    const std::span reshapedColumns(columns.begin(), sameColumns.begin());
    const auto untouchedColumns = std::ranges::partition(
        sameColumns, [&](ColumnPos column) { return land.affectsEditsIn(Area::ofColumn(column)); });
    const auto untouchedRegions = std::ranges::partition(sameRegions, [&](RegionPos region) {
        return land.affectsEditsIn(region.sampledArea().grownBy(region.cellSize()), region.cellSize());
    });

    // A small stroke shows at once, like an edit. A large one shows coarsely first, like another generator.
    constexpr std::size_t maxUrgentColumns = 36;
    change([&] {
        for (const ColumnPos column : reshapedColumns)
            near_.reloadLand(column, reshapedColumns.size() <= maxUrgentColumns);
        for (const ColumnPos column : std::span(sameColumns.begin(), untouchedColumns.begin()))
            near_.placeEditsAgain(column);
        for (const RegionPos region : std::span(regions.begin(), sameRegions.begin()))
            far_.reloadLand(region);
        for (const RegionPos region : std::span(sameRegions.begin(), untouchedRegions.begin()))
            far_.invalidateMesh(region);
        editWorker_.wake();
    });
}

void Streamer::setCache(std::shared_ptr<LodCache> cache)
{
    change([&] { cache = far_.exchangeCache(std::move(cache)); });
}

void Streamer::reloadEdits(std::span<const ColumnPos> columns)
{
    change([&] {
        for (const ColumnPos position : columns) {
            near_.reloadEdits(position);
            far_.invalidateMeshesOver(position);
        }
        retryFailedReads();
        editWorker_.wake();
    });
}

void Streamer::reloadAllEdits()
{
    change([&] {
        near_.reloadAllEdits();
        far_.invalidateAllMeshes();
    });
}

void Streamer::setDraft(Draft draft, std::span<const ColumnPos> columns)
{
    auto shared = std::make_shared<const Draft>(std::move(draft));
    change([&] { inputs_.draft.swap(shared); });
    reloadEdits(columns);
}

void Streamer::setCeiling(std::optional<int> ceiling)
{
    bool changed = false;
    change([&] { changed = std::exchange(inputs_.ceiling, ceiling) != ceiling; });
    if (changed)
        reloadAllEdits();
}

void Streamer::setCut(std::optional<SectionLine> cut)
{
    bool changed = false;
    change([&] { changed = std::exchange(inputs_.cut, cut) != cut; });
    if (changed)
        reloadAllEdits();
}

void Streamer::setField(std::optional<FieldView> field)
{
    change([&] {
        if (std::exchange(inputs_.field, field) == field)
            return;
        near_.reloadAllLand(false);
        far_.invalidateAllMeshes();
    });
}

void Streamer::setShowsBiomes(bool shows)
{
    change([&] {
        if (std::exchange(inputs_.showsBiomes, shows) == shows)
            return;
        near_.reloadAllLand(false);
        far_.invalidateAllMeshes();
    });
}

void Streamer::setModels(std::shared_ptr<const BlockModels> models)
{
    change([&] {
        inputs_.models.swap(models);
        if (inputs_.models == models)
            return;
        near_.reloadAllLand(false);
        far_.invalidateAllMeshes();
    });
}

void Streamer::resendMeshes()
{
    change([&] {
        near_.resendMeshes();
        far_.invalidateAllMeshes();
    });
}

Scheduler::Job Streamer::claim(bool onlyUrgent)
{
    std::unique_lock lock(mutex_);
    if (isClosing_)
        return {};
    const auto column = near_.next(!outbox_.isFull());
    const bool urgent = column && column->isUrgent;
    if ((runningUrgent_ == 0 && !urgent) || outbox_.editIsOverdue())
        outbox_.closeEdit();

    Scheduler::Job job;
    const bool mayServeFar = !urgent && !onlyUrgent;
    if (const auto lookup = mayServeFar ? far_.nextLookup() : std::nullopt)
        job = startLookup(lookup->position);
    else if (const auto region = mayServeFar && !outbox_.isFull() ? far_.nextBuild() : std::nullopt;
             region && (!column || !region->isRoutine || region->cost < column->cost))
        job = startBuild(region->position);
    else if (column && (urgent || !onlyUrgent))
        job = startNear(*column);
    running_ += job ? 1 : 0;
    // Every job is followed by a claim, so this is the one place that reports progress.
    const bool progressed = outbox_.hasReady() || running_ == 0;
    lock.unlock();
    if (progressed) {
        progressed_.notify_all();
        if (onProgress_)
            onProgress_();
    }
    if (job && !urgent && Clock::now() < yieldsUntil_.load())
        std::this_thread::yield();
    return job;
}

Scheduler::Job Streamer::startNear(const NearStreamer::Task& task)
{
    runningUrgent_ += task.isUrgent ? 1 : 0;
    if (task.work == NearStreamer::Work::Mesh)
        return [this, job = near_.beginMesh(task.position)] mutable {
            job.run();
            std::unique_lock lock(mutex_);
            near_.finish(job);
            endJob(std::move(lock), job.isUrgent, job.errors.generating);
        };
    return [this, job = near_.beginLoad(task.position, inputs_)] mutable {
        job.run(*reader_);
        std::unique_lock lock(mutex_);
        near_.finish(job);
        view_.reset();
        endJob(std::move(lock), job.isUrgent, job.stop.stop_requested() ? std::nullopt : job.errors.generating);
    };
}

/// The worker only asks. The answer comes on one of the cache's threads.
Scheduler::Job Streamer::startLookup(RegionPos position)
{
    return [this, job = far_.beginLookup(position)] mutable {
        // The answer must not hold the cache or the generator, which cannot end on the cache's own thread.
        const std::shared_ptr<LodCache> cache = std::move(job.cache);
        const std::shared_ptr<const LodIdentity> identity = std::move(job.identity);
        cache->load(identity->keyOf(job.slot->position), job.stop, [this, job](std::optional<LodSource> found) {
            const std::scoped_lock lock(mutex_);
            far_.finishLookup(job, std::move(found));
            progressed_.notify_all();
            workers_.wake();
        });
        endJob(std::unique_lock(mutex_), false, std::nullopt);
    };
}

Scheduler::Job Streamer::startBuild(RegionPos position)
{
    return [this, job = far_.beginBuild(position, inputs_)] mutable {
        job.build(summaries_);
        std::unique_lock lock(mutex_);
        far_.finishBuild(job);
        view_.reset();
        endJob(std::move(lock), false, job.stop.stop_requested() ? std::nullopt : job.errors.generating);
    };
}

void Streamer::endJob(std::unique_lock<std::mutex> lock, bool wasUrgent, const std::optional<Error>& generatorError)
{
    --running_;
    runningUrgent_ -= wasUrgent ? 1 : 0;
    if (!problem_)
        problem_ = generatorError;
    lock.unlock();   // A worker that is woken asks for this lock at once.
    workers_.wake(); // One loaded column can let several be meshed.
}

std::vector<MeshUpdate> Streamer::takeUpdates(std::size_t budgetInBytes)
{
    const std::scoped_lock lock(mutex_);
    if (outbox_.isFull())
        workers_.wake();
    return outbox_.take(budgetInBytes);
}

bool Streamer::hasUpdates() const
{
    const std::scoped_lock lock(mutex_);
    return outbox_.hasReady();
}

bool Streamer::waitForUpdates()
{
    const auto isIdle = [this] {
        return running_ == 0 && far_.runningLookups() == 0 && outbox_.empty() && !near_.next(true) &&
               !far_.nextLookup() && !far_.nextBuild();
    };
    std::unique_lock lock(mutex_);
    progressed_.wait(lock, [&] { return outbox_.hasReady() || isIdle(); });
    return outbox_.hasReady();
}

std::shared_ptr<const Column> Streamer::column(ColumnPos position) const
{
    const std::scoped_lock lock(mutex_);
    const ColumnSlot* slot = near_.find(position);
    return slot ? slot->content().stored.edited : nullptr;
}

std::shared_ptr<const TerrainView> Streamer::view() const
{
    const std::scoped_lock lock(mutex_);
    if (view_)
        return view_;
    TerrainView view{{inputs_.generator, nullptr, inputs_.ceiling}};
    for (const auto& slot : near_.slots())
        if (const ComposedColumn& stored = slot->content().stored; stored.edited)
            view.columns.try_emplace(slot->position, stored.edited, stored.levels, stored.biomeCells);
    for (const auto& slot : far_.slots())
        if (slot->displayedSource())
            view.regions.emplace(slot->position, slot->displayedSource());
    return view_ = std::make_shared<const TerrainView>(std::move(view));
}

StreamStatus Streamer::status() const
{
    const std::scoped_lock lock(mutex_);
    StreamStatus status{near_.slots().size(), far_.slots().size(), 0, far_.counts(), problem_};
    const auto tally = [&](const auto& slot) {
        status.waiting += slot->hasWorkToCome() ? 1 : 0;
        if (!status.problem)
            status.problem = slot->readError();
    };
    std::ranges::for_each(near_.slots(), tally);
    std::ranges::for_each(far_.slots(), tally);
    return status;
}

} // namespace terrane
