#include "lod/far_slopes.hpp"

#include <glm/geometric.hpp>

namespace terrane {

FarSlopes::Sample FarSlopes::sampleOf(glm::ivec2 cell) const
{
    const std::span<const FarLayer> stack = landscape_.at(cell.x, cell.y);
    Sample sample;
    if (stack.empty() || stack.back().bottom > landscape_.floor() || stack.back().water)
        return sample;
    // The hollow under an overhang is too small to see, but the sky under a floating island is not.
    const int widestGap = std::max(landscape_.region().cellSize() / 4, 12);
    std::size_t top = stack.size() - 1;
    // Nor is water seen under ice, or where it fills such a hollow.
    const auto isRoofed = [&](std::size_t at) {
        return at > 0 && !stack[at - 1].water && stack[at - 1].bottom == stack[at].top &&
               (at == 1 || !stack[at - 1].vegetation);
    };
    while (top > 0 && (stack[top - 1].water ? isRoofed(top - 1) : stack[top - 1].bottom - stack[top].top <= widestGap))
        --top;
    const bool isWet = top > 0 && stack[top - 1].water;
    sample = {&stack[top], isWet ? &stack[top - 1] : nullptr, stack[top].top, top == (isWet ? 1U : 0U)};
    // Falling water lies on still.
    if (isWet && top == 2 && stack[0].bottom == stack[1].top && stack[0].water)
        sample = {sample.top, stack.data(), sample.height, true};

    if (const std::optional<int> ground = landscape_.groundUnderEdits(cell.x, cell.y)) {
        sample.height = *ground;
        sample.isPlain = false;
    }
    return sample;
}

FarSlopes::FarSlopes(const FarLandscape& landscape)
    : landscape_(landscape), samples_(std::size_t{side} * side), isSloped_(regionArea)
{
    for (int z = 0; z < regionSide; ++z)
        for (int x = 0; x < regionSide; ++x)
            samples_[x + side * z] = sampleOf({x, z});
    // The last corners belong to the next regions, so the slope is carried on to them.
    const auto carryOn = [this](int at, int step) {
        const Sample& last = samples_[at - step];
        const Sample& before = samples_[at - 2 * step];
        Sample& next = samples_[at] = last;
        if (last.top != nullptr && before.top != nullptr && (last.water == nullptr) == (before.water == nullptr))
            next.height += (last.height - before.height) / 2;
        if (last.water != nullptr)
            next.height = std::min(next.height, last.water->top - 1);
    };
    for (int along = 0; along < regionSide; ++along)
        carryOn(regionSide + side * along, 1);
    for (int along = 0; along < side; ++along)
        carryOn(along + side * regionSide, side);

    for (int cell = 0; cell < regionArea; ++cell) {
        const std::array corners = cornersOf({cell % regionSide, cell / regionSide});
        isSloped_[cell] =
            corners[0]->isPlain && std::ranges::all_of(corners, [&](const Sample* corner) {
                return corner->top != nullptr && std::abs(corner->height - corners[0]->height) <= Quad::maxRise / 2;
            });
    }
}

std::array<const FarSlopes::Sample*, 4> FarSlopes::cornersOf(glm::ivec2 cell) const
{
    const Sample* first = &samples_[cell.x + side * cell.y];
    return {first, first + side, first + 1, first + side + 1};
}

bool FarSlopes::isSloped(glm::ivec2 cell) const
{
    return cell == glm::clamp(cell, 0, regionSide - 1) && isSloped_[cell.x + regionSide * cell.y];
}

FarSlopes::Cell FarSlopes::at(glm::ivec2 cell) const
{
    const std::array corners = cornersOf(cell);
    Cell result{{}, corners[0]->top, corners[0]->water, true, 0, {}};
    int lowestShore = std::numeric_limits<int>::max();
    for (std::size_t corner = 0; corner < corners.size(); ++corner) {
        const Sample& sample = *corners[corner];
        result.heights[corner] = sample.height;
        if (sample.water == nullptr) {
            result.isSubmerged = false;
            lowestShore = std::min(lowestShore, sample.height);
            if (corners[0]->water != nullptr && sample.isPlain)
                result.top = sample.top;
        } else if (result.water == nullptr || sample.water->top < result.water->top) {
            result.water = sample.water;
        }
    }
    // A river on a hillside must not hang over the ground beside it, so there the ground takes its colour.
    const FarLayer* hanging = nullptr;
    if (result.water != nullptr && lowestShore < result.water->top - 1) {
        hanging = corners[0]->water;
        result.water = nullptr;
    }

    const Corners& heights = result.heights;
    const auto size = static_cast<float>(landscape_.region().cellSize());
    const glm::vec2 fall = glm::vec2(heights[0] + heights[1] - heights[2] - heights[3],
                                     heights[0] + heights[2] - heights[1] - heights[3]) /
                           (2 * size);
    result.normal = glm::normalize(glm::vec3(fall.x, 1, fall.y));
    // A slope stands for a staircase, whose risers show the sides of its blocks, and on a cliff the rock beneath.
    const float slope = glm::length(fall);
    Colour riser = result.top->sideColour;
    const bool hasLayerBelow = result.top->bottom > landscape_.floor();
    if (const auto thickness = static_cast<float>(result.top->top - result.top->bottom);
        slope > thickness && hasLayerBelow && !result.top[1].water)
        riser = blend(result.top[1].sideColour, riser, thickness / slope);
    // One corner's colour would speckle the land, so the cell takes the mean of those on its own side of the shore.
    glm::uvec3 sum(0);
    unsigned count = 0;
    for (const Sample* corner : corners)
        if (corner->isPlain && (result.isSubmerged || corner->water == nullptr)) {
            const Colour own = corner->top->topColour;
            const unsigned weight = corner->top->vegetation ? 3 : 1; // Trees also hide the ground behind them.
            sum += weight * (glm::uvec3(own >> 16, own >> 8, own) & 255U);
            count += weight;
        }
    const Colour tread = count == 0 ? result.top->topColour : sum.r / count << 16 | sum.g / count << 8 | sum.b / count;
    result.colour = slope == 0 ? tread : blend(tread, riser, 0.75f * slope / (slope + 0.8f));
    if (hanging != nullptr)
        result.colour = blend(result.colour, hanging->topColour, 0.6f);
    return result;
}

} // namespace terrane
