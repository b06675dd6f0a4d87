#pragma once

#include "datapack/density/node.hpp"
#include "datapack/noise/blended_noise.hpp"
#include "datapack/noise/end_islands.hpp"
#include "datapack/noise/normal_noise.hpp"

#include <deque>
#include <map>

namespace terrane::worldgen {

/// All density functions of a dimension. Equal parts are one node, and what is constant is worked out at once. It does
/// not change after the data is read.
class Graph {
public:
    static constexpr std::size_t maxNodes = 200'000;

    explicit Graph(std::uint64_t seed) : endIslands(seed) {}

    // NOLINTBEGIN(misc-no-recursion): A simplification adds at most a constant.
    NodeId add(Operation operation);
    NodeId add(Op op, std::vector<NodeId> inputs, std::vector<double> numbers = {})
    {
        return add({op, std::move(inputs), std::move(numbers)});
    }
    NodeId constant(double value) { return add(Op::Constant, {}, {value}); }
    // NOLINTEND(misc-no-recursion)
    NodeId coordinate(Axis axis) { return add({Op::Coordinate, {}, {}, {axis}}); }
    NodeId plus(NodeId node, double value) { return add(Op::Add, {node, constant(value)}); }
    NodeId times(NodeId node, double value) { return add(Op::Multiply, {node, constant(value)}); }
    NodeId difference(NodeId one, NodeId other) { return add(Op::Add, {one, times(other, -1)}); }
    /// Gives `inside` where the input is at least `low` and below `high`.
    NodeId choose(NodeId input, double low, double high, NodeId inside, NodeId outside);
    /// A node keeps the first name that it is given.
    void name(NodeId node, std::string_view name);

    const Node& operator[](NodeId node) const { return nodes_[node]; }
    std::size_t size() const { return nodes_.size(); }
    /// Returns the interpolated nodes that some nodes depend on, in rising order.
    std::vector<NodeId> interpolatedIn(std::vector<NodeId> roots) const;

    std::deque<NormalNoise> noises;
    std::deque<BlendedNoise> blendedNoises;
    EndIslands endIslands;

private:
    std::optional<double> valueOf(NodeId node) const;
    /// Returns a node that gives the same as the operation without it, if there is one.
    std::optional<NodeId> simplified(Operation& operation);
    Node analysed(Operation operation) const;
    Range rangeOf(const Operation& operation, Range Node::* kind) const;
    Range rangeOfSpline(const Operation& spline, Range Node::* kind) const;

    std::vector<Node> nodes_;
    std::map<Operation, NodeId> numbers_;
    std::deque<std::string> names_;
};

} // namespace terrane::worldgen
