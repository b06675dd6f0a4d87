#include "stream/landscape_change.hpp"

#include <ranges>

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
    // Places count squares of one side, from the world's lowest corner.
    const auto areaOf = [](ColumnPos place, int side) {
        const glm::ivec2 corner = glm::ivec2(place.x, place.z) * side - worldSide / 2;
        return Area{corner, corner + (side - 1)};
    };
    std::vector<ColumnPos> places{{}};
    int side = worldSide;
    for (; side > chunkSide && places.size() <= maxAreas; side /= 2)
        for (const ColumnPos place : std::exchange(places, {}))
            for (int quarter = 0; quarter < 4; ++quarter) {
                const ColumnPos part{2 * place.x + quarter % 2, 2 * place.z + quarter / 2};
                if (const Area area = areaOf(part, side / 2); reshapes(area) || affectsEditsIn(area))
                    places.push_back(part);
            }
    // Four quarters are reported as their whole.
    std::vector<Area> found;
    for (; !places.empty(); side *= 2) {
        std::map<ColumnPos, std::vector<ColumnPos>> families;
        for (const ColumnPos place : std::exchange(places, {}))
            families[{place.x / 2, place.z / 2}].push_back(place);
        for (const auto& [parent, quarters] : families)
            if (quarters.size() == 4)
                places.push_back(parent);
            else
                found.append_range(quarters | std::views::transform(std::bind_back(areaOf, side)));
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
