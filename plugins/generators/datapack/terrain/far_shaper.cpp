#include "datapack/terrain/far_shaper.hpp"

#include "datapack/noise/places.hpp"

namespace terrane::worldgen {
namespace {

LaneMask wherePositive(const Lanes<float>& values)
{
    return Kernels<float>::whereBelow(Lanes<float>{}, values);
}

} // namespace

FarShaper::FarShaper(const Terrain& terrain, Stopwatch* const& stopwatch)
    : terrain_(terrain),
      stopwatch_(stopwatch),
      cellWidth_(terrain.router.cellWidth),
      cellHeight_(terrain.router.cellHeight),
      corners_(terrain.graph, stopwatch),
      between_(terrain.graph, stopwatch)
{
    // If cells have several sizes, all are taken to be like those of the costliest function.
    double highestCost = -1;
    for (const NodeId node : terrain.graph.interpolatedIn({terrain.router.density, terrain.router.densityOnGrid})) {
        slots_.push_back({node});
        if (const double cost = terrain.graph[terrain.graph[node].inputs[0]].cost; cost > highestCost) {
            highestCost = cost;
            cellWidth_ = static_cast<int>(terrain.graph[node].numbers[0]);
            cellHeight_ = static_cast<int>(terrain.graph[node].numbers[1]);
        }
    }
    corners_.interpolator = between_.interpolator = [this](NodeId node, Lanes<float>& values) {
        const Slot& slot = *std::ranges::find(slots_, node, &Slot::node);
        const Lanes<int>& y = columns().places(Axis::y);
        const float perLayer = 1 / static_cast<float>(cellHeight_);
        for (int lane = 0; lane < laneCount; ++lane)
            values[lane] = slot.lower[lane] + static_cast<float>(y[lane] - bottoms_[lane]) * perLayer *
                                                  (slot.upper[lane] - slot.lower[lane]);
    };
    bounds_.interpolator = [this](NodeId node, Lanes<float>& low, Lanes<float>& high) {
        const LaneRanges<float> inner = bounds_.of(terrain_.graph[node].inputs[0]);
        low = inner.low;
        high = inner.high;
    };
}

void FarShaper::moveTo(int x, int z, int step)
{
    Lanes<int> xs;
    Lanes<int> zs;
    for (int lane = 0; lane < laneCount; ++lane) {
        xs[lane] = x + lane % 8 * step;
        zs[lane] = z + lane / 8 * step;
    }
    isBetweenCorners_ = 2 * step <= cellWidth_;
    columns().setColumns(xs, zs, laneCount);
    if (!isBetweenCorners_)
        return;
    const int firstX = roundDown(x, cellWidth_);
    const int firstZ = roundDown(z, cellWidth_);
    cornersAcross_ = std::max(xs.back() - firstX, zs.back() - firstZ) / cellWidth_ + 2;
    for (int lane = 0; lane < laneCount; ++lane) {
        firstCorners_[lane] = (xs[lane] - firstX) / cellWidth_ + (zs[lane] - firstZ) / cellWidth_ * cornersAcross_;
        sharesX_[lane] = static_cast<float>((xs[lane] - firstX) % cellWidth_) / static_cast<float>(cellWidth_);
        sharesZ_[lane] = static_cast<float>((zs[lane] - firstZ) % cellWidth_) / static_cast<float>(cellWidth_);
        xs[lane] = firstX + lane % cornersAcross_ * cellWidth_;
        zs[lane] = firstZ + lane / cornersAcross_ * cellWidth_;
    }
    corners_.setColumns(xs, zs, cornersAcross_ * cornersAcross_);
}

/// Returns for each column the lowest corner from which all is likely to be air.
Lanes<int> FarShaper::findSky(const Lanes<int>& rough)
{
    const Levels& levels = terrain_.router.levels;
    const int bottom = roundDown(levels.minY, cellHeight_);
    const int count = (levels.maxY() - bottom) / cellHeight_ + 1;
    // These count cells. The sky starts above `closed` and at or below `sky`, and is first tried just over the rough
    // surface.
    Lanes<int> closed;
    Lanes<int> sky;
    Lanes<int> tried;
    for (int lane = 0; lane < laneCount; ++lane) {
        closed[lane] = std::clamp((rough[lane] - bottom) / cellHeight_, 0, count) - 1;
        sky[lane] = count;
        tried[lane] = std::min(closed[lane] + 4, count);
    }
    for (LaneMask unsettled = corners_.lanes(); unsettled != 0;) {
        std::array<Lanes<int>, 2> ends{};
        for (int lane = 0; lane < laneCount; ++lane) {
            ends[0][lane] = bottom + tried[lane] * cellHeight_;
            ends[1][lane] = bottom + sky[lane] * cellHeight_;
        }
        bounds_.setHeights(ends[0], ends[1]);
        const LaneMask solid = wherePositive(bounds_.of(terrain_.router.densityOnGrid).high);
        forEachLane(unsettled, [&](int lane) {
            ((solid >> lane & 1) != 0 ? closed : sky)[lane] = tried[lane];
            tried[lane] = std::min((closed[lane] + sky[lane] + 1) / 2, closed[lane] + 4);
            unsettled &= ~(LaneMask{sky[lane] - closed[lane] <= 1} << lane);
        });
    }
    for (int& y : sky)
        y = bottom + y * cellHeight_;
    if (isBetweenCorners_)
        sky.fill(std::ranges::max(std::span(sky).first(cornersAcross_ * cornersAcross_)));
    return sky;
}

LaneMask FarShaper::descendTo(const Lanes<int>& bottoms, LaneMask wanted)
{
    bottoms_ = bottoms;
    LaneMask corners = wanted;
    if (isBetweenCorners_) {
        corners = 0;
        forEachLane(wanted, [&](int lane) { corners |= (3 | LaneMask{3} << cornersAcross_) << firstCorners_[lane]; });
        between_.setHeights(bottoms);
    }
    corners_.setHeights(bottoms);
    for (Slot& slot : slots_) {
        const Lanes<float>& values = corners_.values(terrain_.graph[slot.node].inputs[0], corners);
        slot.upper = slot.lower;
        if (!isBetweenCorners_) {
            slot.lower = values;
            continue;
        }
        forEachLane(wanted, [&](int lane) {
            const auto across = [&](int corner) {
                return values[corner] + sharesX_[lane] * (values[corner + 1] - values[corner]);
            };
            const float north = across(firstCorners_[lane]);
            slot.lower[lane] = north + sharesZ_[lane] * (across(firstCorners_[lane] + cornersAcross_) - north);
        });
    }
    return wanted & wherePositive(columns().values(density(), wanted));
}

/// Tunnels can leave thin crusts between two open corners, so every other layer of a cell is tried.
void FarShaper::findRuns(LaneMask wanted, LaneMask solidAbove, LaneMask solidBelow, Lanes<Shape>& shapes)
{
    const Levels& levels = terrain_.router.levels;
    const auto solidAt = [&](const Lanes<int>& y, LaneMask lanes) {
        columns().setHeights(y);
        return wherePositive(columns().values(density(), lanes));
    };
    LaneMask started = 0;
    Lanes<int> y;
    for (int above = (cellHeight_ - 1) & ~1; above >= 0; above -= 2) {
        std::ranges::transform(bottoms_, y.begin(), [above](int bottom) { return bottom + above; });
        const LaneMask solid = wanted & (above == 0 ? solidBelow : solidAt(y, wanted));
        forEachLane(solid & ~solidAbove,
                    [&](int lane) { shapes[lane].runs.push_back({levels.minY, std::min(y[lane], levels.maxY())}); });
        forEachLane(wanted & ~solid & solidAbove, [&](int lane) { shapes[lane].runs.back().bottom = y[lane] + 1; });
        started |= solid & ~solidAbove;
        solidAbove = solid;
    }
    if (started == 0)
        return;
    forEachLane(started, [&](int lane) { y[lane] = shapes[lane].runs.back().top + 1; });
    forEachLane(started & solidAt(y, started),
                [&](int lane) { shapes[lane].runs.back().top = std::min(y[lane], levels.maxY()); });
}

void FarShaper::march(Lanes<int> heights, LaneMask hasFloor, Lanes<Shape>& shapes)
{
    // Rock that starts this little above the rough surface is taken to go on to the bottom, if the world has one.
    constexpr int crust = 16;
    const Levels& levels = terrain_.router.levels;
    LaneMask active = ~LaneMask{0};
    LaneMask solid = descendTo(heights, active);
    // The bounds were only likely.
    for (LaneMask buried = solid; buried != 0; solid = descendTo(heights, active), buried &= solid) {
        forEachLane(buried, [&](int lane) { buried &= ~(LaneMask{heights[lane] > levels.maxY()} << lane); });
        forEachLane(isBetweenCorners_ && buried != 0 ? active : buried,
                    [&](int lane) { heights[lane] += cellHeight_; });
    }
    forEachLane(solid, [&](int lane) { shapes[lane].runs.push_back({levels.minY, levels.maxY()}); });
    for (;;) {
        for (int lane = 0; lane < laneCount; ++lane) {
            const bool isDeep =
                ((solid & hasFloor) >> lane & 1) != 0 && heights[lane] <= shapes[lane].roughSurface + crust;
            active &= ~(LaneMask{isDeep || heights[lane] <= levels.minY} << lane);
            heights[lane] -= cellHeight_;
        }
        if (active == 0)
            return;
        const LaneMask solidAbove = std::exchange(solid, descendTo(heights, active));
        findRuns(active, solidAbove, solid, shapes);
    }
}

void FarShaper::shape(int x, int z, int step, Lanes<Shape>& shapes)
{
    std::optional<Stopwatch::Part> part(std::in_place, stopwatch_, "finding the ground");
    moveTo(x, z, step);
    const auto cornerOf = [this](int lane) { return isBetweenCorners_ ? firstCorners_[lane] : lane; };
    const Lanes<float>& found = corners_.values(terrain_.router.roughSurface);
    Lanes<int> rough;
    std::ranges::transform(found, rough.begin(), roughHeightOf);
    std::ranges::replace(rough, noRoughSurface, terrain_.router.levels.minY);
    bounds_.setHeights(terrain_.router.levels.minY, terrain_.router.levels.minY);
    const LaneMask floored = wherePositive(bounds_.of(terrain_.router.densityOnGrid).high);
    LaneMask hasFloor = 0;
    for (int lane = 0; lane < laneCount; ++lane) {
        shapes[lane].runs.clear();
        shapes[lane].roughSurface = rough[cornerOf(lane)];
        shapes[lane].hasRoughSurface = found[cornerOf(lane)] < noRoughSurface;
        hasFloor |= (floored >> cornerOf(lane) & 1) << lane;
    }
    march(findSky(rough), hasFloor, shapes);

    part.emplace(stopwatch_, "biomes");
    Lanes<int> tops{};
    for (int lane = 0; lane < laneCount; ++lane) {
        boost::container::erase_if(shapes[lane].runs, [](const RockRun& run) { return run.top < run.bottom; });
        tops[cornerOf(lane)] =
            (shapes[lane].runs.empty() ? terrain_.router.levels.seaLevel : shapes[lane].runs.front().top) & ~3;
    }
    corners_.setHeights(tops);
    const Lanes<BiomeId> biomes = terrain_.biomeSource.sample(corners_);
    for (int lane = 0; lane < laneCount; ++lane)
        shapes[lane].biome = biomes[cornerOf(lane)];
}

} // namespace terrane::worldgen
