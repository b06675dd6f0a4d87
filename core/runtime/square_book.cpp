#include "runtime/square_book.hpp"

#include "light/light.hpp"

namespace terrane {

std::vector<Square> SquareBook::adopt(std::vector<Square> plan)
{
    std::map<Square, Slot> old = std::exchange(slots_, {});
    missingWithin_.clear();
    due_ = 0;
    for (const Square square : plan) {
        const auto known = old.extract(square);
        const Slot slot = known ? known.mapped() : Slot{.isShown = outdated_.erase(square) > 0};
        slots_.emplace(square, slot);
        due_ += slot.isDue ? 1 : 0;
        if (!slot.isShown)
            countMissing(square, 1);
    }
    for (const auto& [square, slot] : old)
        if (slot.isShown)
            outdated_.insert(square);
    order_ = std::move(plan);
    next_ = 0;
    return releaseOutdated(Area::footprintOf(HeightRange().bounds()));
}

void SquareBook::invalidate(const AreaIndex& changed)
{
    for (auto& [square, slot] : slots_)
        // A far square samples the landscape on a lattice that reaches some cells beyond it.
        if (const int reach = square.hasBlocks() ? maxLightLevel + 1 : 8 << square.level;
            !slot.isDue && !changed.touching(square.area().grownBy(reach)).empty()) {
            slot.isDue = true;
            ++due_;
        }
    next_ = 0;
}

std::optional<Square> SquareBook::begin()
{
    for (; next_ < order_.size(); ++next_)
        if (const Square square = order_[next_]; slots_.at(square).isDue && running_.insert(square).second) {
            slots_.at(square).isDue = false;
            --due_;
            return square;
        }
    return std::nullopt;
}

std::vector<Square> SquareBook::finish(Square square)
{
    running_.erase(square);
    const auto slot = slots_.find(square);
    if (slot == slots_.end())
        return {};
    if (slot->second.isDue) // It changed meanwhile, and `begin` may have passed over it.
        next_ = 0;
    if (std::exchange(slot->second.isShown, true))
        return {};
    countMissing(square, -1);
    return releaseOutdated(square.area());
}

void SquareBook::countMissing(Square square, int change)
{
    for (int level = std::max(square.level, 0); level <= coarsestLevel; ++level)
        missingWithin_[square.within(level)] += change;
}

bool SquareBook::wouldLeaveHole(Square square) const
{
    const int own = std::max(square.level, 0);
    if (const auto inside = missingWithin_.find(square.within(own));
        inside != missingWithin_.end() && inside->second > 0)
        return true;
    for (int level = own + 1; level <= coarsestLevel; ++level)
        if (const auto around = slots_.find(square.within(level)); around != slots_.end())
            return !around->second.isShown;
    return false;
}

std::vector<Square> SquareBook::releaseOutdated(const Area& near)
{
    std::vector<Square> released;
    for (const Square square : outdated_)
        if (square.area().touches(near) && !wouldLeaveHole(square))
            released.push_back(square);
    for (const Square square : released)
        outdated_.erase(square);
    return released;
}

} // namespace terrane
