#include "datapack/density/block_sampler.hpp"

#include "datapack/noise/places.hpp"

namespace terrane::worldgen {

BlockSampler::BlockSampler(const Graph& graph, Stopwatch* const& stopwatch)
    : blocks_(graph, stopwatch), corners_(graph, stopwatch)
{
    blocks_.interpolator = [this](NodeId node, Lanes<double>& out) { interpolate(blocks_.graph()[node], out); };
}

const Lanes<double>& BlockSampler::values(NodeId node, const std::array<Lanes<int>, 3>& places, int count)
{
    blocks_.setColumns(places[Axis::x], places[Axis::z], count);
    blocks_.setHeights(places[Axis::y]);
    return blocks_.values(node);
}

void BlockSampler::interpolate(const Node& node, Lanes<double>& values)
{
    const auto sizeOn = [&](int axis) { return static_cast<int>(node.numbers[axis == Axis::y ? 1 : 0]); };
    // A corner's number has a bit for each axis.
    std::array<Lanes<double>, 8> corners{};
    for (int corner = 0; corner < 8; ++corner) {
        std::array<Lanes<int>, 3> places{};
        for (int axis = 0; axis < 3; ++axis)
            for (int lane = 0; lane < laneCount; ++lane)
                places[axis][lane] =
                    roundDown(blocks_.places(axis)[lane], sizeOn(axis)) + (corner >> axis & 1) * sizeOn(axis);
        corners_.setColumns(places[Axis::x], places[Axis::z], std::popcount(blocks_.lanes()));
        corners_.setHeights(places[Axis::y]);
        corners[corner] = corners_.values(node.inputs[0]);
    }
    for (int axis = 0; axis < 3; ++axis)
        for (int pair = 0; pair < 4 >> axis; ++pair)
            for (int lane = 0; lane < laneCount; ++lane) {
                const int place = blocks_.places(axis)[lane];
                const double share = 1.0 * (place - roundDown(place, sizeOn(axis))) / sizeOn(axis);
                corners[pair][lane] =
                    corners[2 * pair][lane] + share * (corners[2 * pair + 1][lane] - corners[2 * pair][lane]);
            }
    values = corners[0];
}

} // namespace terrane::worldgen
