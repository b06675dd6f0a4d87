#include "stream/streamer.hpp"

#include "light/influence.hpp"
#include "mesh/mesher.hpp"

namespace terrane {
namespace {

struct Loaded {
    ComposedColumn content;
    std::vector<Box> influence;
};

/// `old` is reused if it has a generated column. Otherwise all of the column is new.
Loaded loadColumn(ColumnPos position, const ComposedColumn& old, const Generator& generator, WorldReader& reader,
                  const std::stop_token& stop)
{
    const ComposedColumn base =
        old.generated ? old : ComposedColumn::from(orAbort(generator.tile({position}, stop)), generator.looks());
    Loaded loaded{base.withEdits(orAbort(reader.editsIn(position)), generator.looks()), {}};
    if (old.generated)
        loaded.influence = influenceOfChange(position, *old.edited, *loaded.content.edited);
    return loaded;
}

std::vector<MeshUpdate> meshColumn(ColumnPos position, const Neighbourhood& around, const ChunkSet& chunks)
{
    thread_local const auto lighter = std::make_unique<Lighter>();
    thread_local Mesher mesher;
    std::vector<MeshUpdate> updates;
    chunks.forEach([&](int y) {
        updates.push_back({{position.x, y, position.z},
                           mayHaveFaces(around, y) ? mesher.mesh(around, y, lighter->light(around, y)) : ChunkMesh()});
    });
    return updates;
}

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
      generator_(std::move(generator)),
      scheduler_(threads, [this] { return claim(); })
{
}

Streamer::~Streamer()
{
    const std::scoped_lock lock(mutex_);
    for (const auto& slot : grid_.slots()) {
        slot->cancelLoad();
        slot->needsLoad = slot->inView = false;
    }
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
        ChunkSet(slot.shown).forEach([&](int y) { send(slot, {{slot.position.x, y, slot.position.z}, {}}, false); });
    };
    if (grid_.refocus(focus, hide))
        scheduler_.wake();
}

void Streamer::setGenerator(std::shared_ptr<const Generator> generator)
{
    change([&] {
        generator_.swap(generator); // so that the old one is destroyed outside the lock
        ++epoch_;
        problem_.reset();
        for (const auto& slot : grid_.slots()) {
            slot->cancelLoad();
            requestLoad(*slot, false);
            slot->stale = ChunkSet::all();
        }
    });
}

void Streamer::reloadEdits(std::span<const ColumnPos> columns)
{
    change([&] {
        for (const ColumnPos position : columns)
            if (Slot* slot = grid_.find(position))
                requestLoad(*slot, true);
    });
}

void Streamer::reloadAllEdits()
{
    change([&] {
        for (const auto& slot : grid_.slots())
            requestLoad(*slot, false);
    });
}

void Streamer::resendMeshes()
{
    change([&] {
        for (const auto& slot : grid_.slots())
            slot->stale = ChunkSet::all();
    });
}

Scheduler::Job Streamer::claim()
{
    std::unique_lock lock(mutex_);
    const auto task = grid_.mostUrgent(!outbox_.full());
    if (runningUrgent_ == 0 && !(task && task->slot->urgent))
        outbox_.closeEdit();

    Scheduler::Job job;
    if (task) {
        ++running_;
        runningUrgent_ += static_cast<int>(task->slot->urgent);
        job = task->work == ColumnGrid::Work::Load ? startLoad(task->slot) : startMesh(task->slot);
    }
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
    return [this, slot, urgent = std::exchange(slot->urgent, false), generator = generator_,
            stop = slot->stop.get_token(), old = slot->contentEpoch == epoch_ ? slot->content : ComposedColumn()] {
        Result<Loaded> loaded = attempt([&] { return loadColumn(slot->position, old, *generator, *reader_, stop); });

        const std::scoped_lock lock(mutex_);
        slot->loading = false;
        finishJob(urgent);
        if (stop.stop_requested())
            return;
        slot->failed = !loaded;
        if (!loaded) {
            problem_ = problem_.value_or(loaded.error());
            return;
        }
        std::swap(slot->content, loaded->content);
        slot->contentEpoch = epoch_;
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
            if (slot->inView && !slot->stale.has(update.position.y))
                send(*slot, std::move(update), urgent);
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
    const bool visible = !update.mesh.quads.empty();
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

bool Streamer::waitForUpdates()
{
    std::unique_lock lock(mutex_);
    progressed_.wait(
        lock, [&] { return outbox_.hasReady() || (running_ == 0 && outbox_.empty() && !grid_.mostUrgent(true)); });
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
    return {grid_.size(), static_cast<std::size_t>(waiting), problem_};
}

} // namespace terrane
