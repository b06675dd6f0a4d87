#include "datapack/biomes/climate_index.hpp"

#include <terrane/multiversion.hpp>

#include <algorithm>
#include <map>
#include <ranges>
#include <set>

namespace terrane::worldgen {
namespace {

/// Puts the lesser half of some boxes first, along the axis on which they are most spread.
void halve(std::span<const ClimateBox> boxes, std::span<int> members)
{
    const auto middleOn = [&](int axis) {
        return [&boxes, axis](int box) { return boxes[box].ranges[axis].low + boxes[box].ranges[axis].high; };
    };
    const int widest = std::ranges::max(std::views::iota(0, climate::depth), {}, [&](int axis) {
        const auto [least, most] = std::ranges::minmax(members | std::views::transform(middleOn(axis)));
        return most - least;
    });
    std::ranges::nth_element(members, members.begin() + std::ssize(members) / 2, {}, middleOn(widest));
}

} // namespace

std::int64_t ClimateBox::squaredGap(const Climate& values) const
{
    std::int64_t sum = std::int64_t{offset} * offset;
    for (int axis = 0; axis < climate::count; ++axis)
        sum += ranges[axis].squaredGap(values[axis]);
    return sum;
}

ClimateIndex::ClimateIndex(std::span<const ClimateBox> boxes)
{
    std::map<ClimateRange, std::vector<int>> byDepth;
    for (int box = 0; box < std::ssize(boxes); ++box)
        byDepth[boxes[box].ranges[climate::depth]].push_back(box);
    for (auto& [depths, members] : byDepth)
        layers_.push_back({depths, Chart::of(boxes, members), build(boxes, members)});
}

std::optional<ClimateIndex::Chart> ClimateIndex::Chart::of(std::span<const ClimateBox> boxes,
                                                           std::span<const int> members)
{
    Chart chart;
    std::array<std::vector<int>, climate::depth> ends;
    std::size_t size = 1;
    for (int axis = 0; axis < climate::depth; ++axis) {
        std::set<int> distinct;
        for (const int box : members) {
            const auto [low, high] = boxes[box].ranges[axis];
            distinct.insert({low, high});
            if (low == high || boxes[box].offset != 0 || distinct.size() > maxCuts + 2)
                return std::nullopt;
        }
        ends[axis].assign(distinct.begin(), distinct.end());
        chart.extent[axis] = {ends[axis].front(), ends[axis].back()};
        chart.cuts[axis].fill(INT32_MAX);
        std::copy(ends[axis].begin() + 1, ends[axis].end() - 1, chart.cuts[axis].begin());
        chart.strides[axis] = static_cast<int>(size);
        size *= ends[axis].size() - 1;
    }

    constexpr std::uint16_t none = UINT16_MAX;
    chart.cells.assign(size, none);
    for (const int box : members) {
        std::vector cells{0};
        for (int axis = 0; axis < climate::depth; ++axis) {
            const auto bandOf = [&](int end) {
                return static_cast<int>(std::ranges::find(ends[axis], end) - ends[axis].begin());
            };
            for (const int cell : std::exchange(cells, {}))
                for (int band = bandOf(boxes[box].ranges[axis].low); band < bandOf(boxes[box].ranges[axis].high);
                     ++band)
                    cells.push_back(cell + band * chart.strides[axis]);
        }
        for (const int cell : cells)
            if (std::exchange(chart.cells[cell], static_cast<std::uint16_t>(box)) != none)
                return std::nullopt;
    }
    return std::ranges::contains(chart.cells, none) ? std::nullopt : std::optional(std::move(chart));
}

TERRANE_MULTIVERSION std::optional<ClimateIndex::Score> ClimateIndex::Chart::find(const Climate& values) const
{
    int cell = 0;
    int ties = 0;
    Score gap = 0;
    for (int axis = 0; axis < climate::depth; ++axis) {
#pragma GCC unroll 1
        for (const int cut : cuts[axis]) {
            cell += cut < values[axis] ? strides[axis] : 0;
            ties += cut == values[axis] ? 1 : 0;
        }
        gap += extent[axis].squaredGap(values[axis]);
    }
    return ties == 0 ? std::optional(gap * Score{maxBoxes} + cells[cell]) : std::nullopt;
}

// NOLINTNEXTLINE(misc-no-recursion): Each level has an eighth of the boxes.
int ClimateIndex::build(std::span<const ClimateBox> boxes, std::span<int> members)
{
    std::vector parts{members};
    while (parts.size() < std::min<std::size_t>(members.size(), fanOut)) {
        const auto largest = std::ranges::max_element(parts, {}, &std::span<int>::size);
        if (members.size() > fanOut && largest->size() <= fanOut)
            break;
        const std::span<int> whole = *largest;
        halve(boxes, whole);
        *largest = whole.first(whole.size() / 2);
        parts.push_back(whole.subspan(whole.size() / 2));
    }
    Branch branch;
    branch.penalties.fill(1e30);
    for (const auto [child, part] : parts | std::views::enumerate) {
        for (int axis = 0; axis < climate::depth; ++axis) {
            const auto ranges = part | std::views::transform([&](int box) { return boxes[box].ranges[axis]; });
            branch.lows[axis][child] = std::ranges::min(ranges, {}, &ClimateRange::low).low;
            branch.highs[axis][child] = std::ranges::max(ranges, {}, &ClimateRange::high).high;
        }
        for (const int box : part)
            branch.penalties[child] = std::min(branch.penalties[child], 1.0 * boxes[box].offset * boxes[box].offset);
        branch.children[child] = part.size() == 1 ? ~part[0] : build(boxes, part);
    }
    branches_.push_back(branch);
    return static_cast<int>(branches_.size()) - 1;
}

TERRANE_MULTIVERSION ClimateIndex::Score ClimateIndex::search(const Branch* branches, int root, const Climate& values)
{
    struct Pending {
        double gap;
        int child;
    };
    std::array<Pending, 16 * fanOut> pending;
    pending[0] = {0, root};
    Pending best{1e29, 0};
    for (int count = 1; count > 0;) {
        const Pending next = pending[--count];
        if (next.gap > best.gap)
            continue;
        if (next.child < 0) {
            if (next.gap < best.gap || next.child > best.child)
                best = next;
            continue;
        }
        const Branch& branch = branches[next.child];
        std::array<double, fanOut> gaps = branch.penalties;
        for (int axis = 0; axis < climate::depth; ++axis)
#pragma GCC unroll 1
            for (int child = 0; child < fanOut; ++child) {
                const double outside =
                    std::max(branch.lows[axis][child] - values[axis], values[axis] - branch.highs[axis][child]);
                gaps[child] += std::max(outside, 0.0) * std::max(outside, 0.0);
            }
        // The nearest child is searched first, so that it rules out the others.
        int nearest = 0;
        for (int child = 1; child < fanOut; ++child)
            nearest = gaps[child] < gaps[nearest] ? child : nearest;
        for (int child = 0; child < fanOut; ++child) {
            pending[count] = {gaps[child], branch.children[child]};
            count += static_cast<int>(child != nearest) & static_cast<int>(gaps[child] <= best.gap);
        }
        pending[count++] = {gaps[nearest], branch.children[nearest]};
    }
    return static_cast<Score>(best.gap) * Score{maxBoxes} + ~best.child;
}

ClimateIndex::Score ClimateIndex::nearestIn(const Layer& layer, const Climate& values) const
{
    const std::optional<Score> charted = layer.chart ? sdk::dispatch<&Chart::find>(*layer.chart, values) : std::nullopt;
    return charted ? *charted : sdk::dispatch<search>(branches_.data(), layer.root, values);
}

std::size_t ClimateIndex::nearest(const Climate& values) const
{
    Score best = INT64_MAX;
    for (const Layer& layer : layers_)
        if (const Score least = layer.depths.squaredGap(values[climate::depth]) * Score{maxBoxes}; least < best)
            best = std::min(best, least + nearestIn(layer, values));
    return static_cast<std::size_t>(best) % maxBoxes;
}

void ClimateIndex::nearestByDepth(const Climate& values, std::span<const int> depths,
                                  std::span<std::uint16_t> out) const
{
    std::vector<Score> best(depths.size(), INT64_MAX);
    for (const Layer& layer : layers_) {
        const Score score = nearestIn(layer, values);
        for (std::size_t at = 0; at < depths.size(); ++at)
            best[at] = std::min(best[at], score + layer.depths.squaredGap(depths[at]) * Score{maxBoxes});
    }
    std::ranges::transform(best, out.begin(), [](Score score) { return static_cast<std::uint16_t>(score); });
}

} // namespace terrane::worldgen
