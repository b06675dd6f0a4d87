// Stored worlds rest on these results, so they must never change. Only exactly rounded operations are used.

#include "landscape/masks/sites.hpp"

#include "landscape/exact_math.hpp"

#include <terrane/multiversion.hpp>
#include <terrane/random.hpp>

#include <ranges>

namespace terrane {
namespace {

/// Returns, for each cell of `area`, the cells along its row to the nearest water, or more than `reach`.
std::vector<std::int16_t> waterGapsInRows(LandReader& land, const Lattice& area, int reach)
{
    std::vector<std::int16_t> gaps(area.size(), static_cast<std::int16_t>(reach + 1));
    const auto& [first, last] = area.cells;
    const auto markRun = [&](int z, int west, int east) {
        for (int x = std::max(west - reach, first.x); x <= std::min(east + reach, last.x); ++x) {
            std::int16_t& gap = gaps[area.indexOf({x, z})];
            gap = std::min(gap, static_cast<std::int16_t>(std::max({west - x, x - east, 0})));
        }
    };
    for (int tileZ = chunkOf(first.y); tileZ <= chunkOf(last.y); ++tileZ)
        for (int tileX = chunkOf(first.x - reach); tileX <= chunkOf(last.x + reach); ++tileX) {
            if (reach <= Sites::unseenWaterReach && !land.isWithinLimits({tileX, tileZ}))
                continue;
            const auto& wet = land.survey({tileX, tileZ}).wet;
            for (int z = std::max(first.y, tileZ * chunkSide); z <= std::min(last.y, tileZ * chunkSide + chunkSide - 1);
                 ++z)
                for (std::uint32_t bits = wet[withinChunk(z)]; bits != 0;) {
                    const int start = std::countr_zero(bits);
                    const int end = start + std::countr_one(bits >> start) - 1;
                    markRun(z, tileX * chunkSide + start, tileX * chunkSide + end);
                    bits &= ~bitRange(start, end);
                }
        }
    return gaps;
}

TERRANE_MULTIVERSION std::pair<int, int> rangeOfWhole(std::span<const double> values)
{
    std::pair range{std::numeric_limits<int>::max(), std::numeric_limits<int>::min()};
    for (const double value : values)
        range = {std::min(range.first, static_cast<int>(value)), std::max(range.second, static_cast<int>(value))};
    return range;
}

/// Turns the squares of rises per metre into degrees. NaN stays as it is.
TERRANE_MULTIVERSION void turnIntoDegrees(std::span<float> squares)
{
    for (float& value : squares)
        value = degreesOfSlope(std::sqrt(value));
}

} // namespace

Sites::Sites(LandReader& land, Places places) : land_(land), places_(std::move(places))
{
    const auto [west, east] = sdk::dispatch<rangeOfWhole>(places_.x);
    const auto [north, south] = sdk::dispatch<rangeOfWhole>(places_.z);
    bounds_ = {{west, north}, {east, south}};
}

const std::vector<glm::ivec2>& Sites::cells()
{
    if (cells_.empty()) {
        cells_.resize(size());
        for (std::size_t at = 0; at < cells_.size(); ++at)
            cells_[at] = land_.cellOf(places_[at]);
    }
    return cells_;
}

std::vector<Spot>& Sites::spots()
{
    if (spots_.empty()) {
        std::vector<Spot> spots(size());
        std::ranges::transform(cells(), spots.begin(), [this](glm::ivec2 cell) { return land_.spotIn(cell); });
        spots_ = std::move(spots);
    }
    return spots_;
}

const Field& Sites::grounds()
{
    if (grounds_.values.empty()) {
        grounds_.lattice = Lattice{{land_.cellOf(bounds_.min), land_.cellOf(bounds_.max)}, land_.step()}.grownBy(
            land_.step() == 1 ? slopeReach : 1);
        const auto& [first, last] = grounds_.lattice.cells;
        grounds_.values.resize(grounds_.lattice.size());
        std::size_t next = 0;
        for (int z = first.y; z <= last.y; ++z)
            for (int x = first.x; x <= last.x;) {
                // A run of cells lies in one survey, or else repeats the border of a confined reader.
                const glm::ivec2 cell = land_.confined({x, z});
                const Spot* spot = &land_.spotIn(cell);
                for (const int end = cell.x == x ? std::min(last.x, x | (chunkSide - 1)) : x; x <= end; ++x)
                    grounds_.values[next++] = spot++->ground;
            }
    }
    return grounds_;
}

/// The ground is in whole metres, so a plane is fitted to 5 x 5 of them. Far cells are wide enough without that.
const std::vector<float>& Sites::slopes()
{
    if (!slopes_.empty())
        return slopes_;
    const auto& [lattice, heights] = grounds();
    const int width = lattice.width();
    slopes_.resize(size());
    for (const auto [cell, slope] : std::views::zip(cells(), slopes_)) {
        const float* middle = &heights[lattice.indexOf(cell)];
        const auto riseTo = [&](int dx, int dz) {
            const float height = middle[dx + width * dz];
            return height == noGround ? 0 : height - *middle;
        };
        glm::vec2 rise(0);
        if (lattice.step == 1) {
            for (int dz = -slopeReach; dz <= slopeReach; ++dz)
                for (int dx = -slopeReach; dx <= slopeReach; ++dx)
                    rise += glm::vec2(dx, dz) * riseTo(dx, dz);
            rise /= 50;
        } else {
            rise = glm::vec2(riseTo(1, 0) - riseTo(-1, 0), riseTo(0, 1) - riseTo(0, -1)) /
                   glm::vec2((land_.confined(cell + 1) - land_.confined(cell - 1)) * lattice.step);
        }
        slope = *middle == noGround ? std::numeric_limits<float>::quiet_NaN() : rise.x * rise.x + rise.y * rise.y;
    }
    sdk::dispatch<turnIntoDegrees>(slopes_);
    return slopes_;
}

const std::vector<std::int16_t>& Sites::lowestGrounds()
{
    if (!lowestGrounds_.empty())
        return lowestGrounds_;
    const auto& [lattice, heights] = grounds();
    lowestGrounds_.resize(size());
    for (const auto [cell, result] : std::views::zip(cells(), lowestGrounds_)) {
        const std::size_t index = lattice.indexOf(cell);
        float lowest = heights[index];
        for (const std::size_t beside : lattice.neighboursOf(index))
            lowest = heights[beside] == noGround ? lowest : std::min(lowest, heights[beside]);
        result = static_cast<std::int16_t>(lowest);
    }
    return lowestGrounds_;
}

const std::vector<float>& Sites::waterDistances(int limit)
{
    std::vector<float>& distances = waterDistances_[limit];
    if (!distances.empty())
        return distances;
    const int reach = limit / land_.step();
    const Lattice rows{
        {land_.cellOf(bounds_.min) - glm::ivec2(0, reach), land_.cellOf(bounds_.max) + glm::ivec2(0, reach)},
        land_.step()};
    const std::vector<std::int16_t> gaps = waterGapsInRows(land_, rows, reach);
    const int beyond = (reach + 1) * (reach + 1);
    const bool isDry = std::ranges::min(gaps) > reach;
    distances.assign(size(), static_cast<float>(limit + 1));
    for (std::size_t at = 0; at < size() && !isDry; ++at) {
        const std::int16_t* middle = &gaps[rows.indexOf(cells()[at])];
        int nearest = beyond;
        for (int dz = 0; dz * dz < nearest; ++dz) {
            const int gap = std::min(middle[dz * rows.width()], middle[-dz * rows.width()]);
            nearest = std::min(nearest, gap * gap + dz * dz);
        }
        if (nearest < beyond)
            distances[at] = std::sqrt(static_cast<float>(nearest)) * static_cast<float>(land_.step());
    }
    return distances;
}

std::vector<bool> Sites::chosenBy(std::span<const float> weights)
{
    constexpr int blotchSize = 14;
    std::vector<bool> chosen(size());
    for (std::size_t at = 0; at < size(); ++at) {
        if (weights[at] <= 0 || weights[at] >= 1) {
            chosen[at] = weights[at] >= 1;
            continue;
        }
        if (thresholds_.empty())
            thresholds_ = 2 * land_.step() > blotchSize ? std::vector<float>(size())
                                                        : layerNoise(places_.x, places_.z, blotchSize, 98);
        const float grain = sdk::Random(1, places_[at].x, places_[at].y, slice ? slice->y : 0).unit();
        chosen[at] = weights[at] > 0.25f + 0.45f * thresholds_[at] + 0.5f * grain;
    }
    return chosen;
}

} // namespace terrane
