#include "stream/region_grid.hpp"

namespace terrane {

bool RegionGrid::refocus(const Focus& focus, HeightRange height, const std::function<void(RegionPos)>& hide)
{
    constexpr double replanAfter = 8;
    // A region stays this much further out than it is needed, so that hovering at a border redoes nothing.
    constexpr double tolerance = 1.1;
    focus_ = focus;
    if (planned_ && planned_->distance == focus.distance && planned_->detail == focus.detail &&
        planned_->voxelReach == focus.voxelReach && glm::distance(planned_->position, focus.position) < replanAfter)
        return false;
    planned_ = focus;

    const LodPlan plan{focus.onGround(), std::max(focus.position.y - height.max, 0.0), focus.distance, focus.detail,
                       focus.voxelReach};
    boost::unordered::erase_if(slots_, [&](const auto& entry) {
        if (plan.needs(entry.first, tolerance))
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
    return region.level == 0 || region.distanceTo(focus_.onGround()) >= fewestCellsAway * region.cellSize();
}

std::optional<RegionGrid::Top> RegionGrid::topAt(glm::ivec3 voxel) const
{
    for (int level = 0; level <= coarsestLevel; ++level) {
        const auto found = slots_.find(RegionPos::holding(columnOf(voxel), level));
        if (found == slots_.end() || !found->second->pictured)
            continue;
        const LodSource& source = *found->second->pictured;
        const int cell = found->first.cellAt({voxel.x, voxel.z});
        const TerraneLodProfile& profile = source.profiles[source.profileNumbers[cell]];
        if (profile.span_count == 0)
            return std::nullopt;
        const TerraneLodSpan& span = source.spans[profile.first_span];
        return Top{(source.grounds[cell] == TERRANE_LOD_NONE ? 0 : source.grounds[cell]) + span.top, &source,
                   span.block, profile.biome};
    }
    return std::nullopt;
}

void RegionGrid::invalidate(ColumnPos column)
{
    for (int level = 0; level <= coarsestLevel; ++level)
        if (const auto found = slots_.find(RegionPos::holding(column, level)); found != slots_.end())
            found->second->needsMesh = true;
}

} // namespace terrane
