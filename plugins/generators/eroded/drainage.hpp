#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace eroded {

inline constexpr std::array<std::array<int, 2>, 8> neighbours{
    {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};

inline constexpr int southEast = 4, southWest = 5, northWest = 6, northEast = 7;

/// Holds heights on a square grid, and how rain runs off them. No node on the grid's edge may be land.
struct Drainage {
    Drainage(int nodesAcross, int nodesDown, float metresApart);

    /// Raises every hollow until it spills. Returns the water level that each node would have had.
    std::vector<float> fillHollows();
    /// Finds `outflow`, `order` and `area`. There must be no hollows.
    void route();
    /// Takes one step of the stream power law, solved implicitly as by Braun and Willett (2013). The land rises by
    /// `uplift`, creeps downhill, and is cut in proportion to its slope and the root of the area drained.
    /// The step is `pace` times as long as usual.
    void erode(const std::vector<float>& uplift, float pace);

    void findOutflows();
    int receiverOf(int node) const { return node + offsets[outflow[node]]; }

    int width, rows;
    float spacing;
    std::array<int, 8> offsets{};
    /// Lists the nodes above sea level. All others stay at 0.
    std::vector<int> land;
    std::vector<float> height;
    /// Indexes `neighbours`.
    std::vector<std::uint8_t> outflow;
    /// Lists the land nodes from the springs down.
    std::vector<int> order;
    /// Holds the square metres that drain through each node.
    std::vector<float> area;
    /// Holds a random number for each direction and node.
    std::vector<std::uint8_t> biases;
};

} // namespace eroded
