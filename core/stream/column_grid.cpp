#include "stream/column_grid.hpp"

#include <glm/geometric.hpp>

namespace terrane {
namespace {

/// The plan covers this much more than the view, and is remade when the camera has moved as far.
constexpr double slack = 8;
/// A column stays in view this much further out than it enters, so that hovering at a border redoes nothing.
constexpr double stickiness = 12;
/// To a diagonal neighbour.
constexpr double neighbourReach = 46;

glm::dvec2 centreOf(ColumnPos position)
{
    return (glm::dvec2(position.x, position.z) + 0.5) * double{chunkSide};
}

} // namespace

ChunkSet ChunkSet::range(int firstY, int lastY)
{
    ChunkSet chunks;
    for (int chunkY = std::max(firstY, lowest); chunkY <= std::min(lastY, highest); ++chunkY)
        chunks.set(chunkY, true);
    return chunks;
}

double ColumnGrid::gapTo(ColumnPos position) const
{
    return glm::length(glm::max(glm::abs(centreOf(position) - focus_.onGround()) - chunkSide / 2.0, 0.0));
}

bool ColumnGrid::refocus(const Focus& focus, const std::function<void(Slot&)>& hide)
{
    focus_ = focus;
    if (planned_ && planned_->distance == focus.distance && planned_->voxelReach == focus.voxelReach &&
        glm::distance(planned_->onGround(), focus.onGround()) < slack)
        return false;
    planned_ = focus;
    const double viewReach = (focus.distance > voxelDistance ? focus.voxelReach : focus.distance) + slack;

    boost::unordered::erase_if(slots_, [&](const auto& entry) {
        Slot& slot = *entry.second;
        const double gap = gapTo(slot.position);
        if (slot.inView && gap > viewReach + stickiness) {
            slot.inView = slot.urgent = false;
            hide(slot);
        }
        if (gap <= viewReach + stickiness + neighbourReach)
            return false;
        slot.cancelLoad();
        return true;
    });

    const auto slotAt = [&](ColumnPos position) -> Slot& {
        std::shared_ptr<Slot>& slot = slots_[position];
        if (!slot) {
            slot = std::make_shared<Slot>();
            slot->position = position;
        }
        return *slot;
    };
    const Box area = Box{glm::floor(focus.position - viewReach), glm::floor(focus.position + viewReach)}
                         .clippedTo(HeightRange().bounds())
                         .chunks();
    for (int z = area.min.z; z <= area.max.z; ++z)
        for (int x = area.min.x; x <= area.max.x; ++x) {
            if (gapTo({x, z}) > viewReach)
                continue;
            if (Slot& slot = slotAt({x, z}); !std::exchange(slot.inView, true)) {
                slot.stale = ChunkSet::all();
                for (int around = 0; around < 9; ++around)
                    slotAt({x + around % 3 - 1, z + around / 3 - 1});
            }
        }
    return true;
}

bool ColumnGrid::canMesh(const Slot& slot) const
{
    for (int around = 0; around < 9; ++around) {
        const Slot* other = find({slot.position.x + around % 3 - 1, slot.position.z + around / 3 - 1});
        if (!other || !other->current())
            return false;
    }
    return true;
}

std::optional<ColumnGrid::Task> ColumnGrid::mostUrgent(bool mayMesh) const
{
    std::optional<Task> best;

    for (const std::shared_ptr<Slot>& slot : slots()) {
        const bool load = slot->needsLoad && !slot->loading;
        const bool mesh = mayMesh && slot->inView && !slot->meshing && slot->current() && slot->stale.any();
        if (!load && !mesh)
            continue;
        double cost = focus_.costOf(centreOf(slot->position), chunkSide);
        if (slot->urgent)
            cost -= 1e9;
        if ((!best || cost < best->cost) && (load || canMesh(*slot)))
            best = {slot, load ? Work::Load : Work::Mesh, cost};
    }
    return best;
}

void ColumnGrid::invalidate(const Box& box, bool urgent)
{
    const Box chunks = box.chunks();
    for (int z = chunks.min.z; z <= chunks.max.z; ++z)
        for (int x = chunks.min.x; x <= chunks.max.x; ++x)
            if (const auto found = slots_.find({x, z}); found != slots_.end() && found->second->inView) {
                Slot& slot = *found->second;
                slot.stale.add(ChunkSet::range(chunks.min.y, chunks.max.y));
                slot.urgent = slot.urgent || urgent;
            }
}

Slot* ColumnGrid::find(ColumnPos position) const
{
    const auto found = slots_.find(position);
    return found == slots_.end() ? nullptr : found->second.get();
}

Neighbourhood ColumnGrid::neighbourhood(ColumnPos position) const
{
    return Neighbourhood::around(position, [&](ColumnPos other) { return slots_.at(other)->drafted.edited; });
}

} // namespace terrane
