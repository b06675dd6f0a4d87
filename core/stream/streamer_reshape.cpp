// What the streamer makes again when the landscape changes under one generator.

#include "stream/streamer.hpp"

#include <algorithm>

namespace terrane {
namespace {

/// Where the land differs between two landscapes, and which pieces may have moved.
class LandChange {
public:
    LandChange(const Generator& before, const Generator& after, const Area& strokes)
        : before_(before), after_(after), reach_(tilesNear(strokes))
    {
        // A stroke at its anchor moves the whole of a pad, and that in turn what stands on the pad.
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

    bool reshapes(const Area& area) const
    {
        return area.touches(reach_) && before_.localDigest(area) != after_.localDigest(area);
    }

    bool movesPiecesIn(const Area& area) const { return !moved_.touching(area).empty(); }

private:
    Area tilesNear(const Area& area) const { return area.grownBy(after_.guideReach().value_or(0) + chunkSide); }

    const Generator &before_, &after_;
    Area reach_;
    AreaIndex moved_;
};

} // namespace

void Streamer::reshape(const Generator& before, const Generator& after)
{
    const std::optional<Area> difference = after.landscape().differenceFrom(before.landscape());
    if (!difference)
        return;
    std::vector<std::shared_ptr<Slot>> columns;
    std::vector<std::shared_ptr<RegionSlot>> regions;
    {
        const std::scoped_lock lock(mutex_);
        columns.assign_range(grid_.slots());
        regions.assign_range(regions_.slots());
    }

    // Without the lock, which the UI thread waits for. A slot that is added meanwhile starts with the new landscape.
    const LandChange land(before, after, *difference);
    const auto sameColumns = std::ranges::partition(
        columns, [&](const auto& slot) { return land.reshapes(Area::ofColumn(slot->position)); });
    const auto sameRegions =
        std::ranges::partition(regions, [&](const auto& slot) { return land.reshapes(slot->position.sampledArea()); });
    const std::span reshapedColumns(columns.begin(), sameColumns.begin());

    // A small stroke shows at once, like an edit. A large one shows coarsely first, like another generator.
    constexpr std::size_t maxUrgentColumns = 36;
    const bool urgent = reshapedColumns.size() <= maxUrgentColumns;
    change([&] {
        for (const auto& slot : reshapedColumns) {
            slot->cancelLoad();
            slot->needsLoad = true;
            slot->contentEpoch = 0;
            slot->urgent = urgent;
            slot->outdated = slot->outdated || (slot->arrived && !urgent);
            const HeightRange height = after.recipe().height;
            const Area around = Area::ofColumn(slot->position).grownBy(1);
            grid_.invalidate({{around.min.x, height.min, around.min.y}, {around.max.x, height.max, around.max.y}},
                             urgent);
        }
        for (const auto& slot : sameColumns)
            if (land.movesPiecesIn(Area::ofColumn(slot->position)))
                slot->needsLoad = true;
        for (const auto& slot : std::span(regions.begin(), sameRegions.begin()))
            slot->restart();
        for (const auto& slot : sameRegions)
            if (land.movesPiecesIn(slot->position.sampledArea().grownBy(slot->position.cellSize())))
                slot->needsMesh = true;
        express_.wake();
    });
}

} // namespace terrane
