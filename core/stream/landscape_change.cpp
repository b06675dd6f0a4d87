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

std::vector<Area> LandscapeChange::areas() const
{
    constexpr std::size_t maxAreas = 256;
    constexpr int worldSide = 1 << 26;
    std::vector<Area> found{{glm::ivec2(-worldSide / 2), glm::ivec2(worldSide / 2 - 1)}};
    for (int side = worldSide / 2; side >= chunkSide && found.size() <= maxAreas; side /= 2) {
        std::vector<Area> quarters;
        for (const Area& area : found)
            for (const glm::ivec2 offset : {glm::ivec2(0, 0), {side, 0}, {0, side}, {side, side}})
                if (const Area quarter{area.min + offset, area.min + offset + (side - 1)};
                    reshapes(quarter) || affectsEditsIn(quarter))
                    quarters.push_back(quarter);
        found = std::move(quarters);
    }
    return found;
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
