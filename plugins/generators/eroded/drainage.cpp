#include "drainage.hpp"

#include "common/curves.hpp"

#include <terrane/multiversion.hpp>
#include <terrane/random.hpp>

#include <bit>
#include <cmath>
#include <numbers>
#include <queue>

namespace eroded {
namespace {

using namespace common;

constexpr float minDrop = 0.002f;
constexpr float diagonal = std::numbers::sqrt2_v<float>;

/// Works on whole rows, so that it vectorises. What it finds for the sea is not used.
TERRANE_MULTIVERSION void findSteepest(const float* __restrict heights, const std::uint8_t* __restrict biases,
                                       std::ptrdiff_t nodes, std::array<int, 8> offsets,
                                       std::uint8_t* __restrict outflows)
{
    const int margin = offsets[southEast];
    for (std::ptrdiff_t node = margin; node < nodes - margin; ++node) {
        float steepest = 0;
        int best = 0;
#pragma GCC unroll 8
        for (int way = 0; way < 8; ++way) {
            const auto bias = static_cast<float>(384 + biases[way * nodes + node]);
            const float drop = (heights[node] - heights[node + offsets[way]]) * bias * (way < 4 ? 1 : 1 / diagonal);
            best = drop > steepest ? way : best;
            steepest = maxOf(drop, steepest);
        }
        outflows[node] = static_cast<std::uint8_t>(best);
    }
}

} // namespace

Drainage::Drainage(int nodesAcross, int nodesDown, float metresApart)
    : width(nodesAcross),
      rows(nodesDown),
      spacing(metresApart),
      height(static_cast<std::size_t>(width * rows)),
      outflow(height.size()),
      area(height.size())
{
    for (std::size_t way = 0; way < offsets.size(); ++way)
        offsets[way] = neighbours[way][0] + width * neighbours[way][1];
}

/// Uses Priority-Flood, after Barnes, Lehman and Mulla (2014).
std::vector<float> Drainage::fillHollows()
{
    std::vector<std::uint8_t> dry(height.size());
    for (const int node : land)
        dry[node] = 1;
    std::vector<float> level(height.size());
    // Positive floats are ordered as their bits are, and the node breaks ties.
    std::priority_queue<std::uint64_t, std::vector<std::uint64_t>, std::greater<>> shore;
    const auto reach = [&](int node, int from) {
        level[node] = maxOf(height[node], level[from]);
        height[node] = maxOf(height[node], height[from] + minDrop);
        shore.push(std::uint64_t{std::bit_cast<std::uint32_t>(height[node])} << 32 | static_cast<std::uint32_t>(node));
    };
    for (const int node : land)
        for (const int offset : offsets)
            if (dry[node] == 1 && dry[node + offset] == 0) {
                dry[node] = 2;
                reach(node, node + offset);
            }
    while (!shore.empty()) {
        const auto from = static_cast<int>(shore.top() & 0xffffffff);
        shore.pop();
        for (const int offset : offsets)
            if (dry[from + offset] == 1) {
                dry[from + offset] = 2;
                reach(from + offset, from);
            }
    }
    return level;
}

void Drainage::findOutflows()
{
    const std::size_t nodes = height.size();
    if (biases.empty()) {
        // Each direction has its own bias, or water would run in straight lines along the grid.
        biases.resize(offsets.size() * nodes);
        for (const int node : land) {
            const std::uint64_t bits = terrane::sdk::scramble(static_cast<std::uint64_t>(node));
            for (std::size_t way = 0; way < offsets.size(); ++way)
                biases[way * nodes + node] = static_cast<std::uint8_t>(bits >> 8 * way);
        }
    }
    terrane::sdk::dispatch<findSteepest>(height.data(), biases.data(), std::ssize(height), offsets, outflow.data());
}

void Drainage::route()
{
    findOutflows();
    std::vector<std::uint8_t> donors(height.size());
    for (const int node : land) {
        area[node] = spacing * spacing;
        ++donors[receiverOf(node)];
    }
    // Each node is written to the list, and kept only if it is ready, since no branch could predict that.
    order.resize(land.size() + 1);
    std::size_t listed = 0;
    for (const int node : land) {
        order[listed] = node;
        listed += donors[node] == 0 ? 1 : 0;
    }
    for (std::size_t done = 0; done < listed; ++done)
        if (const int receiver = receiverOf(order[done]); height[receiver] > 0) {
            area[receiver] += area[order[done]];
            order[listed] = receiver;
            listed += --donors[receiver] == 0 ? 1 : 0;
        }
    order.resize(listed);
}

void Drainage::erode(const std::vector<float>& uplift, float pace)
{
    const float step = 10 * pace;  // metres for each unit of uplift
    constexpr float talus = 1.25f; // the steepest that rock stands
    const float creep = 1.4f * pace / spacing;
    std::vector<float> risen(height.size());
    for (const int node : land) {
        const float around = height[node - 1] + height[node + 1] + height[node - width] + height[node + width];
        risen[node] = height[node] + step * uplift[node] + creep * (around - 4 * height[node]);
    }
    for (std::size_t left = order.size(); left > 0; --left) {
        const int node = order[left - 1];
        const float run = outflow[node] < 4 ? spacing : spacing * diagonal;
        const float power = step * std::sqrt(area[node] / 256) / run;
        const float below = height[receiverOf(node)];
        height[node] = minOf(maxOf((risen[node] + power * below) / (1 + power), below + minDrop), below + talus * run);
    }
}

} // namespace eroded
