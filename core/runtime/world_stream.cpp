#include "runtime/world_stream.hpp"

#include "runtime/abi.hpp"

namespace terrane {
namespace {

std::unique_ptr<OwnedUpdate> updateOf(Square square, std::uint32_t kind)
{
    return std::make_unique<OwnedUpdate>(TerraneUpdate{sizeof(TerraneUpdate), kind, square.key(), square.level,
                                                       toAbi(square.area()), nullptr, TERRANE_OK, ""});
}

} // namespace

WorldStream::WorldStream(std::shared_ptr<OpenWorld> world, std::size_t budget, bool makesMeshes)
    : world_(std::move(world)),
      budget_(budget),
      makesMeshes_(makesMeshes),
      workers_(world_->executor, std::max(world_->executor.concurrency() - 1, 1U), [this] { return claim(); })
{
    world_->listen(this, [this](const AreaIndex& changed) {
        {
            const std::scoped_lock lock(planning_);
            book_.invalidate(changed);
            handOver(nullptr, {});
        }
        workers_.wake();
    });
}

WorldStream::~WorldStream()
{
    world_->listen(this, {});
    closing_.request_stop();
    workers_.stop();
}

void WorldStream::setViewer(std::uint64_t id, std::optional<Viewer> viewer)
{
    constexpr std::size_t maxViewers = 256;
    // A viewer who paces on the spot causes no work. The distances grow by as much, so that they always hold.
    constexpr double slack = 4;
    if (viewer) {
        viewer->blockDistance += viewer->blockDistance > 0 ? slack : 0;
        viewer->farDistance = makesMeshes_ && viewer->farDistance > 0 ? viewer->farDistance + slack : 0;
    }
    {
        const std::scoped_lock lock(mutex_);
        const auto known = viewers_.find(id);
        if (!viewer)
            viewers_.erase(id);
        else if (known == viewers_.end() && viewers_.size() == maxViewers)
            throwError(ErrorCode::TooLarge, "a stream can have {} viewers", maxViewers);
        else if (known != viewers_.end() && glm::distance(known->second.place, viewer->place) < slack &&
                 known->second.blockDistance == viewer->blockDistance &&
                 known->second.farDistance == viewer->farDistance)
            return;
        else
            viewers_[id] = *viewer;
        ++plansWanted_;
    }
    workers_.wake();
}

std::unique_ptr<OwnedUpdate> WorldStream::next()
{
    std::unique_lock lock(mutex_);
    if (outbox_.empty())
        return nullptr;
    std::unique_ptr<OwnedUpdate> update = std::move(outbox_.front());
    outbox_.pop_front();
    const bool wasFull = outboxBytes_ >= outboxBudget();
    outboxBytes_ -= update->bytes();
    lock.unlock();
    if (wasFull)
        workers_.wake();
    return update;
}

bool WorldStream::readBlocks(const BoxArray<TerraneBlockId>& out) const
{
    const Box chunks = out.box.chunks();
    for (int z = chunks.min.z; z <= chunks.max.z; ++z)
        for (int x = chunks.min.x; x <= chunks.max.x; ++x) {
            std::unique_lock lock(mutex_);
            const auto found = columns_.find({x, z});
            if (found == columns_.end())
                return false;
            const std::shared_ptr<const HeldColumn> column = found->second;
            lock.unlock();
            unpackBlocks(*column->slice, column->ids, out);
        }
    return true;
}

TerraneStreamInfo WorldStream::info() const
{
    const std::scoped_lock lock(mutex_);
    return {sizeof(TerraneStreamInfo),
            static_cast<std::uint32_t>(remaining_ + outbox_.size() + (plansWanted_ != plansMade_ ? 1 : 0)),
            columnBytes_ + outboxBytes_, isCut_};
}

Scheduler::Job WorldStream::claim()
{
    // Only a lack of memory can fail here or in `make`, and a worker must not throw.
    const auto reportFailure = [this](const Result<>& outcome) {
        if (!outcome)
            world_->events.warn("a stream is incomplete, since " + outcome.error().message);
    };
    const std::scoped_lock planLock(planning_);
    reportFailure(attempt([this] { replan(); }));
    if (const std::scoped_lock lock(mutex_); outboxBytes_ >= outboxBudget())
        return {};
    const std::optional<Square> square = book_.begin();
    if (!square)
        return {};
    return [this, reportFailure, at = *square] { reportFailure(attempt([&] { make(at); })); };
}

void WorldStream::replan()
{
    std::unique_lock lock(mutex_);
    const std::uint64_t wanted = plansWanted_;
    if (wanted == plansMade_)
        return;
    const std::vector viewers(std::from_range, viewers_ | std::views::values);
    lock.unlock();

    SquarePlan plan = SquarePlan::around(viewers, (budget_ - outboxBudget()) / largestColumn_);
    handOver(nullptr, book_.adopt(std::move(plan.squares)));
    // Columns change only under `planning_`, so the search needs no other lock, and they are freed outside it.
    const auto isUnplanned = [this](ColumnPos at) { return !book_.isPlanned({voxelLevel, at.x, at.z}); };
    const std::vector unplanned(std::from_range, columns_ | std::views::keys | std::views::filter(isUnplanned));
    std::vector<std::shared_ptr<const HeldColumn>> dropped;
    const std::scoped_lock again(mutex_);
    for (const ColumnPos at : unplanned)
        columnBytes_ -= dropped.emplace_back(std::move(columns_.extract(at).mapped()))->bytes;
    isCut_ = plan.isCut;
    plansMade_ = wanted;
}

void WorldStream::make(Square square)
{
    const std::stop_token stop = closing_.get_token();
    const ColumnPos position{square.x, square.z};
    std::unique_ptr<OwnedUpdate> update = updateOf(square, TERRANE_UPDATE_SHOW);
    std::shared_ptr<const HeldColumn> column;
    const Result<> made = attempt([&] {
        if (!square.hasBlocks()) {
            const auto region = world_->farRegion({square.level, square.x >> 1, square.z >> 1}, stop);
            update->mesh =
                &update->ownMesh.emplace(std::span(region->quadrants).subspan((square.x & 1) + 2 * (square.z & 1), 1));
            return;
        }
        const auto snapshot = world_->snapshot();
        const BlockLooks& looks = snapshot->generator->looks();
        const auto slice = snapshot->slice(position, stop);
        column = std::make_shared<const HeldColumn>(slice, idsOf(*slice, looks, world_->names), slice->bytes());
        if (makesMeshes_) {
            const Neighbourhood around = snapshot->around(position, stop);
            update->mesh =
                &update->ownMesh.emplace(around, slice->placeOf(0), around.centre().lastChunk(), looks, world_->names);
        }
    });
    if (!made) {
        update->kind = TERRANE_UPDATE_FAILED;
        update->status = statusOf(made.error().code);
        update->message = update->ownMessage.assign(made.error().message).c_str();
    }

    const std::scoped_lock planLock(planning_);
    if (column && column->bytes > largestColumn_) {
        largestColumn_ = column->bytes;
        {
            const std::scoped_lock lock(mutex_);
            ++plansWanted_;
        }
        replan();
    }
    const bool isPlanned = book_.isPlanned(square);
    if (const std::scoped_lock lock(mutex_); column && isPlanned) {
        columnBytes_ += column->bytes;
        column.swap(columns_[position]);
        columnBytes_ -= column ? column->bytes : 0;
    }
    handOver(isPlanned ? std::move(update) : nullptr, book_.finish(square));
}

void WorldStream::handOver(std::unique_ptr<OwnedUpdate> update, std::span<const Square> removed)
{
    std::vector<std::unique_ptr<OwnedUpdate>> updates;
    if (update)
        updates.push_back(std::move(update));
    for (const Square square : removed)
        updates.push_back(updateOf(square, TERRANE_UPDATE_REMOVE));
    const std::scoped_lock lock(mutex_);
    for (std::unique_ptr<OwnedUpdate>& each : updates)
        outboxBytes_ += outbox_.emplace_back(std::move(each))->bytes();
    remaining_ = book_.remaining();
}

} // namespace terrane
