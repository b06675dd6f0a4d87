#include "landscape/downhill.hpp"

#include "landscape/tile_editor.hpp"

#include <queue>

namespace terrane {

std::vector<glm::ivec2> pathDownhill(LandReader& land, glm::ivec2 spring)
{
    constexpr std::size_t maxCells = 400'000;
    const Spot source = land.at(spring);
    if (!source.hasGround())
        throwError(ErrorCode::Invalid, "there is no ground at {},{} for a spring", spring.x, spring.y);
    const auto levelOf = [](const Spot& spot) -> int { return std::max(spot.ground, spot.water); };

    // The lowest cell comes next, and among equals the nearest, so the way runs straight across level ground.
    using Entry = std::tuple<int, int, ColumnPos>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
    const ColumnPos start{land.cellOf(spring).x, land.cellOf(spring).y};
    boost::unordered_flat_map<ColumnPos, ColumnPos> sources{{start, start}};
    Entry end{levelOf(source), 0, start};
    for (open.push(end); !open.empty() && sources.size() < maxCells;) {
        const auto [level, length, cell] = open.top();
        const bool arrives = level < levelOf(source) && land.atCell({cell.x, cell.z}).isWet();
        end = arrives ? open.top() : std::min(end, open.top());
        if (arrives)
            break;
        open.pop();
        for (int way = 0; way < 9; ++way) {
            const ColumnPos next{cell.x + way % 3 - 1, cell.z + way / 3 - 1};
            if (const Spot spot = land.atCell({next.x, next.z}); spot.hasGround() && sources.emplace(next, cell).second)
                open.emplace(levelOf(spot), length + (way % 2 == 0 ? 14 : 10), next);
        }
    }
    if (std::get<ColumnPos>(end) == start)
        throwError(ErrorCode::Invalid,
                   "no land near {},{} lies lower, so water has no way down; draw the river instead", spring.x,
                   spring.y);

    std::vector<glm::ivec2> line;
    for (ColumnPos cell = std::get<ColumnPos>(end); cell != start; cell = sources.at(cell))
        line.emplace_back(cell.x * land.step(), cell.z * land.step());
    line.push_back(spring);
    std::ranges::reverse(line);
    return simplified(line, 1.5 * land.step());
}

} // namespace terrane
