#include "stream/near_streamer.hpp"

namespace terrane {
namespace {

/// The plan covers this much more than the view, and is remade when the camera has moved as far.
constexpr double planMargin = 8;
/// A column stays in view this much further out than it enters, so that hovering at a border redoes nothing.
constexpr double hysteresis = 12;
constexpr double diagonalNeighbourDistance = 46;

/// Returns a column and its eight neighbours.
auto nineAround(ColumnPos centre)
{
    return std::views::iota(0, 9) | std::views::transform([centre](int index) {
               return ColumnPos{centre.x + index % 3 - 1, centre.z + index / 3 - 1};
           });
}

} // namespace

void NearStreamer::update(ColumnPos position, const auto& transition)
{
    if (const auto found = slots_.find(position); found != slots_.end()) {
        transition(*found->second);
        enqueue(*found->second);
    }
}

void NearStreamer::updateAll(const auto& transition)
{
    for (const auto& slot : slots()) {
        transition(*slot);
        enqueue(*slot);
    }
}

void NearStreamer::enqueue(const ColumnSlot& slot)
{
    if (slot.canLoad())
        loads_.push(slot.position, slot.isUrgent());
    else if (canMesh(slot))
        meshes_.push(slot.position, slot.isUrgent());
    if (slot.isOutdated())
        outdated_.insert(slot.position);
}

bool NearStreamer::canMesh(const ColumnSlot& slot) const
{
    return slot.canMesh() && std::ranges::all_of(nineAround(slot.position), [this](ColumnPos position) {
               const ColumnSlot* other = find(position);
               return other && other->isLoaded();
           });
}

double NearStreamer::gapTo(ColumnPos position) const
{
    return glm::length(glm::max(glm::abs(centreOf(position) - focus_.onGround()) - chunkSide / 2.0, 0.0));
}

bool NearStreamer::refocus(const Focus& focus)
{
    focus_ = focus;
    if (planned_ && planned_->distance == focus.distance && planned_->voxelReach == focus.voxelReach &&
        glm::distance(planned_->onGround(), focus.onGround()) < planMargin)
        return false;
    planned_ = focus;
    const double viewReach = (focus.distance > voxelDistance ? focus.voxelReach : focus.distance) + planMargin;

    boost::unordered::erase_if(slots_, [&](const auto& entry) {
        ColumnSlot& slot = *entry.second;
        const double gap = gapTo(slot.position);
        if (slot.isInView() && gap > viewReach + hysteresis)
            hide(slot);
        if (gap <= viewReach + hysteresis + diagonalNeighbourDistance)
            return false;
        slot.cancelLoad();
        return true;
    });

    const auto slotAt = [&](ColumnPos position) -> ColumnSlot& {
        std::shared_ptr<ColumnSlot>& slot = slots_[position];
        if (!slot)
            slot = std::make_shared<ColumnSlot>(position);
        return *slot;
    };
    const Box area = Box{glm::floor(focus.position - viewReach), glm::floor(focus.position + viewReach)}
                         .clippedTo(HeightRange().bounds())
                         .chunks();
    for (int z = area.min.z; z <= area.max.z; ++z)
        for (int x = area.min.x; x <= area.max.x; ++x)
            if (gapTo({x, z}) <= viewReach && slotAt({x, z}).enterView())
                std::ranges::for_each(nineAround({x, z}), slotAt);
    updateAll([](const ColumnSlot&) {});
    return true;
}

void NearStreamer::hide(ColumnSlot& slot)
{
    slot.leaveView();
    if (slot.withdraw())
        outbox_.add(MeshUpdate::ofColumn(slot.position, Presence::Leaves), false);
    slot.takeShownChunks().forEach([&](int y) { outbox_.add({{slot.position.x, y, slot.position.z}, {}}, false); });
}

void NearStreamer::reloadEdits(ColumnPos position)
{
    update(position, [](ColumnSlot& slot) { slot.reloadEdits(true); });
}

void NearStreamer::reloadAllEdits()
{
    updateAll([](ColumnSlot& slot) { slot.reloadEdits(false); });
}

void NearStreamer::placeEditsAgain(ColumnPos position)
{
    update(position, [](ColumnSlot& slot) { slot.requestLoad(); });
}

void NearStreamer::reloadLand(ColumnPos position, bool urgent)
{
    update(position, [&](ColumnSlot& slot) {
        slot.reloadLand(urgent);
        if (!urgent)
            slot.markOutdated();
    });
    const ChunkSet all = ChunkSet::all();
    for (const ColumnPos neighbour : nineAround(position))
        update(neighbour, [&](ColumnSlot& slot) { slot.invalidateMeshes(all, urgent); });
}

void NearStreamer::reloadAllLand(bool isNewLand)
{
    updateAll([&, all = ChunkSet::all()](ColumnSlot& slot) {
        slot.reloadLand(false);
        slot.invalidateMeshes(all, false);
        if (isNewLand)
            slot.markOutdated();
    });
}

void NearStreamer::resendMeshes()
{
    updateAll([all = ChunkSet::all()](ColumnSlot& slot) {
        slot.invalidateMeshes(all, false);
        slot.withdraw();
    });
}

void NearStreamer::retryFailedReads()
{
    for (const ColumnPos position : std::exchange(failedReads_, {}))
        update(position, [](ColumnSlot& slot) { slot.requestLoad(); });
}

void NearStreamer::cancelJobs()
{
    updateAll([](ColumnSlot& slot) { slot.cancelLoad(); });
}

void NearStreamer::displaceOutdated(RegionPos region, std::vector<MeshUpdate>& updates)
{
    boost::unordered::erase_if(outdated_, [&](ColumnPos position) {
        const auto found = slots_.find(position);
        if (found == slots_.end() || !found->second->isOutdated())
            return true;
        if (region.holds(position) && found->second->withdraw())
            updates.push_back(MeshUpdate::ofColumn(position, Presence::Leaves));
        return false;
    });
}

void NearStreamer::invalidateMeshes(const Box& box, bool urgent)
{
    const Box chunks = box.chunks();
    const ChunkSet heights = ChunkSet::range(chunks.min.y, chunks.max.y);
    for (int z = chunks.min.z; z <= chunks.max.z; ++z)
        for (int x = chunks.min.x; x <= chunks.max.x; ++x)
            update({x, z}, [&](ColumnSlot& slot) { slot.invalidateMeshes(heights, urgent); });
}

std::optional<NearStreamer::Task> NearStreamer::next(bool mayMesh)
{
    const auto front = [this](WorkQueue<ColumnPos>& queue, const auto& isReady) {
        return queue.front(focus_, [&](const auto& entry) {
            const ColumnSlot* slot = find(entry.position);
            return slot && slot->isUrgent() != entry.isRoutine && isReady(*slot);
        });
    };
    const auto load = front(loads_, [](const ColumnSlot& slot) { return slot.canLoad(); });
    const auto mesh = mayMesh ? front(meshes_, [this](const ColumnSlot& slot) { return canMesh(slot); }) : std::nullopt;
    if (mesh && (!load || *mesh < *load))
        return Task{mesh->position, Work::Mesh, !mesh->isRoutine, mesh->cost};
    if (load)
        return Task{load->position, Work::Load, !load->isRoutine, load->cost};
    return std::nullopt;
}

LoadJob NearStreamer::beginLoad(ColumnPos position, const TerrainInputs& inputs)
{
    const std::shared_ptr<ColumnSlot>& slot = slots_.at(position);
    return {slot, slot->isUrgent(), inputs, slot->content(), slot->hasCurrentLand(), slot->beginLoad()};
}

MeshJob NearStreamer::beginMesh(ColumnPos position)
{
    const std::shared_ptr<ColumnSlot>& slot = slots_.at(position);
    const auto draftedAt = [this](ColumnPos other) { return slots_.at(other)->content().drafted.edited; };
    return {slot, slot->isUrgent(), Neighbourhood::around(position, draftedAt), slot->beginMesh()};
}

void NearStreamer::finish(LoadJob& job)
{
    if (job.stop.stop_requested()) {
        job.slot->abandonLoad();
    } else if (job.hasSucceeded) {
        job.slot->finishLoad(job.content, job.isUrgent);
        for (const Box& box : job.influence)
            invalidateMeshes(box, job.isUrgent);
    } else {
        job.slot->failLoad(job.errors.reading);
        if (job.errors.reading)
            failedReads_.insert(job.slot->position);
    }
    for (const ColumnPos position : nineAround(job.slot->position))
        update(position, [](const ColumnSlot&) {});
}

void NearStreamer::finish(MeshJob& job)
{
    ColumnSlot& slot = *job.slot;
    for (MeshUpdate& mesh : job.updates)
        if (slot.acceptMesh(mesh.position.y, mesh.mesh.quads.empty() && !mesh.rooms, job.isUrgent))
            outbox_.add(std::move(mesh), job.isUrgent);
    if (slot.finishMesh())
        outbox_.add(MeshUpdate::ofColumn(slot.position, Presence::Arrives), job.isUrgent);
    enqueue(slot);
}

const ColumnSlot* NearStreamer::find(ColumnPos position) const
{
    const auto found = slots_.find(position);
    return found == slots_.end() ? nullptr : found->second.get();
}

} // namespace terrane
