#include "stream/streamer.hpp"

#include "lod/far_mesher.hpp"
#include "stream/column_jobs.hpp"

namespace terrane {
namespace {

void requestLoad(Slot& slot, bool urgent)
{
    slot.needsLoad = true;
    slot.urgent = urgent;
}

} // namespace

Streamer::Streamer(std::shared_ptr<const Generator> generator, std::shared_ptr<WorldReader> reader, unsigned threads,
                   std::function<void()> onProgress)
    : reader_(std::move(reader)),
      onProgress_(std::move(onProgress)),
      summaries_(reader_),
      generator_(std::move(generator)),
      identity_(std::make_shared<LodIdentity>(*generator_)),
      scheduler_(threads, [this] { return claim(false); }),
      express_(1, [this] { return claim(true); })
{
}

Streamer::~Streamer()
{
    std::unique_lock lock(mutex_);
    closing_ = true;
    for (const auto& slot : grid_.slots())
        slot->cancelLoad();
    for (const auto& slot : regions_.slots())
        slot->cancel();
    progressed_.wait(lock, [&] { return lookups_ == 0; });
}

void Streamer::change(const std::function<void()>& apply)
{
    const std::scoped_lock lock(mutex_);
    apply();
    scheduler_.wake();
}

void Streamer::setFocus(const Focus& focus)
{
    const std::scoped_lock lock(mutex_);
    const auto hide = [&](Slot& slot) {
        if (std::exchange(slot.arrived, false))
            outbox_.add(MeshUpdate::ofColumn(slot.position, Presence::Leaves), false);
        ChunkSet(slot.shown).forEach([&](int y) { send(slot, {{slot.position.x, y, slot.position.z}, {}}, false); });
    };
    const bool regionsChanged = regions_.refocus(focus, generator_->recipe().height,
                                                 [&](RegionPos region) { outbox_.addGroup(removalUpdates(region)); });
    if (grid_.refocus(focus, hide) || regionsChanged) {
        retryFailedReads();
        scheduler_.wake();
    }
}

void Streamer::retryFailedReads()
{
    if (!std::exchange(hasFailedReads_, false))
        return;
    for (const auto& slot : grid_.slots())
        slot->needsLoad = slot->needsLoad || slot->readError;
    for (const auto& slot : regions_.slots())
        slot->needsMesh = slot->needsMesh || slot->readError;
}

void Streamer::setGenerator(const std::shared_ptr<const Generator>& generator)
{
    auto identity = std::make_shared<const LodIdentity>(*generator);
    std::shared_ptr<const Generator> before;
    change([&] {
        identity_ = std::move(identity);
        before = std::exchange(generator_, generator); // so that it is destroyed outside the lock
        if (generator->sharesInstanceWith(*before))
            return;
        problem_.reset();
        reloadColumns();
        for (const auto& slot : grid_.slots())
            slot->outdated = slot->arrived;
        for (const auto& slot : regions_.slots())
            slot->restart();
    });
    if (generator->sharesInstanceWith(*before))
        reshape(*before, *generator);
}

void Streamer::setCache(std::shared_ptr<LodCache> cache)
{
    change([&] { cache_.swap(cache); });
}

void Streamer::reloadEdits(std::span<const ColumnPos> columns)
{
    change([&] {
        for (const ColumnPos position : columns) {
            if (Slot* slot = grid_.find(position))
                requestLoad(*slot, true);
            regions_.invalidate(position);
        }
        retryFailedReads();
        express_.wake();
    });
}

void Streamer::setDraft(Draft draft, std::span<const ColumnPos> columns)
{
    auto shared = std::make_shared<const Draft>(std::move(draft));
    change([&] { draft_.swap(shared); });
    reloadEdits(columns);
}

void Streamer::setCeiling(std::optional<int> ceiling)
{
    bool changed = false;
    change([&] { changed = std::exchange(ceiling_, ceiling) != ceiling; });
    if (changed)
        reloadAllEdits();
}

void Streamer::setShowsBiomes(bool shows)
{
    change([&] {
        if (std::exchange(showsBiomes_, shows) == shows)
            return;
        reloadColumns();
        for (const auto& slot : regions_.slots())
            slot->needsMesh = true;
    });
}

void Streamer::reloadColumns()
{
    ++epoch_;
    for (const auto& slot : grid_.slots()) {
        slot->cancelLoad();
        requestLoad(*slot, false);
        slot->stale = ChunkSet::all();
    }
}

void Streamer::reloadAllEdits()
{
    change([&] {
        for (const auto& slot : grid_.slots())
            requestLoad(*slot, false);
        for (const auto& slot : regions_.slots())
            slot->needsMesh = true;
    });
}

void Streamer::resendMeshes()
{
    change([&] {
        for (const auto& slot : grid_.slots()) {
            slot->stale = ChunkSet::all();
            slot->arrived = false;
        }
        for (const auto& slot : regions_.slots())
            slot->needsMesh = true;
    });
}

Scheduler::Job Streamer::claim(bool onlyUrgent)
{
    std::unique_lock lock(mutex_);
    if (closing_)
        return {};
    const auto task = grid_.mostUrgent(!outbox_.full());
    const bool urgent = task && task->slot->urgent;
    if ((runningUrgent_ == 0 && !urgent) || outbox_.editIsOverdue())
        outbox_.closeEdit();

    Scheduler::Job job;
    const bool mayServeFar = !urgent && !onlyUrgent;
    if (const auto lookup = mayServeFar ? nextLookup() : std::nullopt) {
        job = startLookup(lookup->slot);
    } else if (const auto region = mayServeFar && !outbox_.full() ? nextRegion() : std::nullopt;
               region && (!task || region->cost < task->cost)) {
        job = startRegion(region->slot);
    } else if (task && (urgent || !onlyUrgent)) {
        runningUrgent_ += static_cast<int>(urgent);
        job = task->work == ColumnGrid::Work::Load ? startLoad(task->slot) : startMesh(task->slot);
    }
    running_ += job ? 1 : 0;
    // Every job is followed by a claim, so this is the one place that reports progress.
    const bool progressed = outbox_.hasReady() || running_ == 0;
    lock.unlock();
    if (progressed) {
        progressed_.notify_all();
        if (onProgress_)
            onProgress_();
    }
    return job;
}

Scheduler::Job Streamer::startLoad(const std::shared_ptr<Slot>& slot)
{
    slot->needsLoad = false;
    slot->loading = true;
    return [this, slot, urgent = std::exchange(slot->urgent, false),
            job = LoadJob{slot->position,
                          {slot->content, slot->drafted},
                          slot->contentEpoch == epoch_,
                          generator_,
                          draft_,
                          ceiling_,
                          showsBiomes_,
                          slot->stop.get_token()}] {
        Result<Result<Loaded>> outcome = attempt([&] { return job.run(*reader_); });

        const std::scoped_lock lock(mutex_);
        slot->loading = false;
        finishJob(urgent);
        if (job.stop.stop_requested())
            return;
        slot->failed = !outcome || !*outcome;
        slot->readError = outcome && !*outcome ? std::optional(outcome->error()) : std::nullopt;
        hasFailedReads_ = hasFailedReads_ || slot->readError;
        if (!outcome)
            problem_ = problem_.value_or(outcome.error());
        if (slot->failed)
            return;
        Result<Loaded>& loaded = *outcome;
        problem_ = problem_ ? problem_ : loaded->problem;
        std::swap(slot->content, loaded->content);
        std::swap(slot->drafted, loaded->drafted);
        slot->contentEpoch = epoch_;
        // A stroke's commit changes nothing more, but its draft may still be waiting to be meshed.
        slot->urgent = slot->urgent || (urgent && slot->arrived && slot->stale.any());
        for (const Box& box : loaded->influence)
            grid_.invalidate(box, urgent);
    };
}

Scheduler::Job Streamer::startMesh(const std::shared_ptr<Slot>& slot)
{
    slot->meshing = true;
    return [this, slot, urgent = std::exchange(slot->urgent, false), around = grid_.neighbourhood(slot->position),
            chunks = std::exchange(slot->stale, {})] {
        std::vector<MeshUpdate> updates = meshColumn(slot->position, around, chunks);

        const std::scoped_lock lock(mutex_);
        slot->meshing = false;
        finishJob(urgent);
        for (MeshUpdate& update : updates)
            if (slot->inView && (urgent || !slot->stale.has(update.position.y))) // a stroke keeps its chunks stale
                send(*slot, std::move(update), urgent);
        slot->outdated = slot->outdated && slot->stale.any();
        if (slot->inView && !slot->stale.any() && !std::exchange(slot->arrived, true))
            outbox_.add(MeshUpdate::ofColumn(slot->position, Presence::Arrives), urgent);
    };
}

void Streamer::finishJob(bool urgent)
{
    --running_;
    runningUrgent_ -= static_cast<int>(urgent);

    scheduler_.wake(); // one finished column can unblock several
}

void Streamer::send(Slot& slot, MeshUpdate update, bool urgent)
{
    const bool visible = !update.mesh.quads.empty() || update.rooms != nullptr;
    if (!visible && !slot.shown.has(update.position.y))
        return;
    slot.shown.set(update.position.y, visible);
    outbox_.add(std::move(update), urgent);
}

std::vector<MeshUpdate> Streamer::takeUpdates(std::size_t budgetInBytes)
{
    const std::scoped_lock lock(mutex_);
    if (outbox_.full())
        scheduler_.wake();
    return outbox_.take(budgetInBytes);
}

bool Streamer::hasUpdates() const
{
    const std::scoped_lock lock(mutex_);
    return outbox_.hasReady();
}

bool Streamer::idle() const
{
    return running_ == 0 && lookups_ == 0 && outbox_.empty() && !grid_.mostUrgent(true) && !nextLookup() &&
           !nextRegion();
}

bool Streamer::waitForUpdates()
{
    std::unique_lock lock(mutex_);
    progressed_.wait(lock, [&] { return outbox_.hasReady() || idle(); });
    return outbox_.hasReady();
}

std::shared_ptr<const Column> Streamer::column(ColumnPos position) const
{
    const std::scoped_lock lock(mutex_);
    const Slot* slot = grid_.find(position);
    return slot ? slot->content.edited : nullptr;
}

StreamStatus Streamer::status() const
{
    const std::scoped_lock lock(mutex_);
    const auto waiting = std::ranges::count_if(grid_.slots(), [](const auto& slot) {
        return slot->needsLoad || slot->loading || slot->meshing || (slot->inView && slot->stale.any());
    });
    const auto waitingRegions =
        std::ranges::count_if(regions_.slots(), [](const auto& slot) { return slot->needsMesh || slot->busy; });
    std::optional<Error> problem = problem_;
    for (const auto& slot : grid_.slots())
        problem = problem ? problem : slot->readError;
    for (const auto& slot : regions_.slots())
        problem = problem ? problem : slot->readError;
    return {grid_.size(), regions_.size(), static_cast<std::size_t>(waiting + waitingRegions), farCounts_, problem};
}

} // namespace terrane
