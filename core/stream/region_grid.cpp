#include "stream/region_grid.hpp"

namespace terrane {

bool RegionGrid::refocus(const Focus& focus, HeightRange height, const std::function<void(RegionPos)>& hide)
{
    constexpr double replanAfter = 8;
    // A region stays this much further out than it is needed, so that hovering at a border redoes nothing.
    constexpr double stickiness = 1.1;
    focus_ = focus;
    if (planned_ && planned_->distance == focus.distance && planned_->detail == focus.detail &&
        glm::distance(planned_->position, focus.position) < replanAfter)
        return false;
    planned_ = focus;

    const LodPlan plan{focus.onGround(), std::max(focus.position.y - height.max, 0.0), focus.distance, focus.detail};
    boost::unordered::erase_if(slots_, [&](const auto& entry) {
        if (plan.needs(entry.first, stickiness))
            return false;
        entry.second->cancel();
        if (entry.second->shown)
            hide(entry.first);
        return true;
    });
    for (const RegionPos position : plan.regions())
        if (std::shared_ptr<RegionSlot>& slot = slots_[position]; !slot) {
            slot = std::make_shared<RegionSlot>();
            slot->position = position;
        }
    return true;
}

std::optional<RegionGrid::Task> RegionGrid::mostUrgent(const std::function<bool(const RegionSlot&)>& eligible) const
{
    std::optional<Task> best;
    for (const std::shared_ptr<RegionSlot>& slot : slots())
        if (slot->needsMesh && !slot->busy && eligible(*slot))
            if (const double cost = focus_.costOf(slot->position.centre(), slot->position.size());
                !best || cost < best->cost)
                best = {slot, cost};
    return best;
}

bool RegionGrid::canStandIn(RegionPos region) const
{
    constexpr int fewestCellsAway = 16;
    return region.level == 0 || region.gapTo(focus_.onGround()) >= fewestCellsAway * region.cellSize();
}

void RegionGrid::invalidate(ColumnPos column)
{
    for (int level = 0; level <= coarsestLevel; ++level)
        if (const auto found = slots_.find(RegionPos::holding(column, level)); found != slots_.end())
            found->second->needsMesh = true;
}

} // namespace terrane
