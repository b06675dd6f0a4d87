#include "runtime/square_plan.hpp"

#include <algorithm>
#include <set>

namespace terrane {
namespace {

/// A far square is split while a viewer is within this many of its sides, so a cell looks about a degree wide at most.
constexpr double splitDistance = 2;

/// What the viewers together want of a square.
struct Demand {
    std::vector<Viewer> viewers;
    double gap = std::numeric_limits<double>::infinity();
    bool wantsBlocks = false, wantsFiner = false, wantsFar = false;

    Demand(Square square, std::span<const Viewer> candidates)
    {
        const Area area = square.area();
        if (!area.touches(Area::footprintOf(HeightRange().bounds())))
            return;
        for (const Viewer& viewer : candidates) {
            const double own =
                glm::distance(viewer.place, glm::clamp(viewer.place, glm::dvec2(area.min), glm::dvec2(area.max) + 1.0));
            const bool isNear = own < viewer.blockDistance;
            const bool isInSight = own < viewer.farDistance;
            if (!isNear && !isInSight)
                continue;
            viewers.push_back(viewer);
            gap = std::min(gap, own);
            wantsBlocks = wantsBlocks || isNear;
            wantsFar = wantsFar || isInSight;
            wantsFiner = wantsFiner || isNear || own < splitDistance * square.side();
        }
    }
};

std::set<Square> coarsestSquaresNear(std::span<const Viewer> viewers)
{
    constexpr double side = chunkSide << coarsestLevel;
    std::set<Square> squares;
    for (const Viewer& viewer : viewers) {
        const double reach = std::max(viewer.blockDistance, viewer.farDistance);
        const glm::ivec2 low(glm::floor((viewer.place - reach) / side));
        const glm::ivec2 high(glm::floor((viewer.place + reach) / side));
        forEachIn({{low.x, 0, low.y}, {high.x, 0, high.y}},
                  [&](glm::ivec3 at) { squares.insert({coarsestLevel, at.x, at.z}); });
    }
    return squares;
}

} // namespace

SquarePlan SquarePlan::around(std::span<const Viewer> viewers, std::size_t maxColumns)
{
    struct Leaf {
        double cost;
        Square square;
        bool mayBeFar;

        auto operator<=>(const Leaf&) const = default;
    };
    std::vector<Leaf> leaves;
    std::vector<std::pair<Square, Demand>> open;
    for (const Square square : coarsestSquaresNear(viewers))
        open.emplace_back(square, Demand(square, viewers));
    while (!open.empty()) {
        auto [square, demand] = std::move(open.back());
        open.pop_back();
        if (square.level > 0 && demand.wantsFiner) {
            for (int quarter = 0; quarter < 4; ++quarter) {
                const Square part{square.level - 1, 2 * square.x + quarter % 2, 2 * square.z + quarter / 2};
                open.emplace_back(part, Demand(part, demand.viewers));
            }
        } else if (!demand.viewers.empty()) {
            square.level = demand.wantsBlocks ? voxelLevel : square.level;
            leaves.push_back({demand.gap / square.side(), square, demand.wantsFar});
        }
    }
    std::ranges::sort(leaves);

    SquarePlan plan;
    std::size_t columns = 0;
    for (const Leaf& leaf : leaves) {
        const bool isCut = leaf.square.hasBlocks() && ++columns > maxColumns;
        if (!isCut || leaf.mayBeFar)
            plan.squares.push_back(isCut ? leaf.square.within(0) : leaf.square);
        plan.isCut = plan.isCut || isCut;
    }
    return plan;
}

} // namespace terrane
