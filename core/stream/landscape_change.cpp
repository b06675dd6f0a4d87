#include "stream/landscape_change.hpp"

namespace terrane {

LandscapeChange::LandscapeChange(const Generator& before, const Generator& after, const Area& strokes)
    : before_(before), after_(after), reach_(tilesNear(strokes))
{
    // A stroke at a pad's anchor moves the whole pad, which in turn moves what stands on the pad.
    const Pieces& pieces = *after.landscape().pieces();
    for (const Piece& piece : pieces.reaching(reach_))
        if (piece.pad)
            reach_ = reach_.joinedWith(tilesNear(piece.reach()));
    std::vector<Area> moved;
    for (const Piece& piece : pieces.reaching(reach_))
        if (reshapes(Area::ofColumn({chunkOf(piece.anchor().x), chunkOf(piece.anchor().y)})))
            moved.push_back(Area::footprintOf(piece.box));
    moved_ = AreaIndex(moved);
}

bool LandscapeChange::reshapes(const Area& area, int step) const
{
    return area.touches(reach_) && before_.localDigest(area, step) != after_.localDigest(area, step);
}

bool LandscapeChange::affectsEditsIn(const Area& area, int step) const
{
    if (!moved_.touching(area).empty())
        return true;
    const std::uint64_t masks = after_.landscape().digestOfBlockMasks(area);
    return masks != before_.landscape().digestOfBlockMasks(area) ||
           (masks != 0 && reshapes(area.grownBy(after_.landscape().waterReach() + Sites::slopeReach), step));
}

} // namespace terrane
