#include "datapack/density/graph.hpp"

#include "datapack/density/kernels.hpp"

#include <set>

namespace terrane::worldgen {
namespace {

constexpr double farthestPlace = 1 << 26;

Lanes<double> lanesOf(double value)
{
    Lanes<double> lanes;
    lanes.fill(value);
    return lanes;
}

Range hullOf(Range one, Range other)
{
    return {std::min(one.low, other.low), std::max(one.high, other.high)};
}

/// Returns which of a selection's branches a value leads to, from 0.
std::size_t branchOf(const Operation& selection, double value)
{
    return static_cast<std::size_t>(std::ranges::upper_bound(selection.numbers, value) - selection.numbers.begin());
}

} // namespace

std::optional<double> Graph::valueOf(NodeId node) const
{
    return nodes_[node].op == Op::Constant ? std::optional(nodes_[node].numbers[0]) : std::nullopt;
}

// NOLINTBEGIN(misc-no-recursion): A simplification adds at most a constant.

NodeId Graph::add(Operation operation)
{
    if (const std::optional<NodeId> simpler = simplified(operation))
        return *simpler;
    const auto [entry, isNew] = numbers_.try_emplace(operation, static_cast<NodeId>(nodes_.size()));
    if (isNew)
        nodes_.push_back(analysed(std::move(operation)));
    return entry->second;
}

std::optional<NodeId> Graph::simplified(Operation& operation)
{
    std::vector<NodeId>& inputs = operation.inputs;
    const Op op = operation.op;
    if (op == Op::Coordinate && operation.axes[0].source == Axis::fixed)
        return constant(operation.axes[0].bits);
    if (op == Op::Interpolated && valueOf(inputs[0]))
        return inputs[0];
    if (op == Op::Select) {
        const Range range = nodes_[inputs[0]].range;
        if (const std::size_t branch = branchOf(operation, range.low); branch == branchOf(operation, range.high))
            return inputs[branch + 1];
    }
    if (op < Op::Add)
        return std::nullopt;

    // The cheaper input goes first, since it may decide the result.
    if (const auto order = [this](NodeId node) { return std::pair(nodes_[node].cost, node); };
        op != Op::Divide && op != Op::Power && order(inputs.back()) < order(inputs.front()))
        std::swap(inputs.front(), inputs.back());
    const std::optional<double> first = valueOf(inputs.front());
    if (const std::optional<double> second = valueOf(inputs.back()); first && second) {
        Lanes<double> result;
        Kernels<double>::apply(operation, lanesOf(*first), lanesOf(*second), result);
        return std::isnan(result[0]) ? std::nullopt : std::optional(constant(result[0]));
    }
    if ((op == Op::Add && first == 0) || (op == Op::Multiply && first == 1))
        return inputs[1];
    if (op == Op::Multiply && first == 0)
        return inputs[0];
    for (int side = 0; side < 2 && (op == Op::Min || op == Op::Max); ++side)
        if (nodes_[inputs[side]].range.high <= nodes_[inputs[1 - side]].range.low)
            return inputs[op == Op::Min ? side : 1 - side];
    return std::nullopt;
}

// NOLINTEND(misc-no-recursion)

Node Graph::analysed(Operation operation) const
{
    Node node{std::move(operation), {}, {}};
    node.range = rangeOf(node, &Node::range);
    node.likely = rangeOf(node, &Node::likely);
    node.cost = node.op == Op::Constant ? 0 : 0.1;
    for (const NodeId id : node.inputs) {
        const Node& input = nodes_[id];
        node.cost = std::min(node.cost + input.cost, 1e9);
        node.isFlat &= input.isFlat;
        node.isSimple &= input.isSimple;
        node.isCoarse &= input.isCoarse;
        node.hasFixedRange &= input.hasFixedRange;
        node.depth = std::max(node.depth, input.depth + 1);
        node.searchDepth = std::max(node.searchDepth, input.searchDepth);
    }
    for (const Axis axis : node.axes) {
        node.isFlat &= axis.source != Axis::y;
        node.isCoarse &= axis.source == Axis::y || axis.source == Axis::fixed || (axis.bits & 3) == 0;
    }
    switch (node.op) {
    case Op::Noise:
    case Op::BlendedNoise:
    case Op::EndIslands:
        node.cost += node.op == Op::Noise ? noises[node.noise].octaveCount() : 28;
        node.isSimple = node.isFlat;
        node.hasFixedRange = true;
        break;
    case Op::Interpolated:
        node.isFlat = node.isSimple = node.isCoarse = node.hasFixedRange = false;
        node.cost = 1;
        break;
    case Op::TopSurface:
        node.isSimple = node.isFlat = nodes_[node.inputs[1]].isFlat;
        node.hasFixedRange = true;
        ++node.searchDepth;
        break;
    default: break;
    }
    if (node.isSimple && node.op != Op::Constant)
        node.hasFixedRange = false;
    // A flat value is worked out once for a whole column.
    if (node.isFlat)
        node.cost = std::min(node.cost, 1 - 1 / (1 + node.cost));
    return node;
}

Range Graph::rangeOf(const Operation& operation, Range Node::* kind) const
{
    const auto input = [&](std::size_t index) { return nodes_[operation.inputs[index]].*kind; };
    const auto ofNoise = [&](double largest, double deviation) {
        const double reach = kind == &Node::range ? largest : std::min(largest, 2 * deviation);
        return Range{-reach, reach};
    };
    switch (operation.op) {
    case Op::Constant: return {operation.numbers[0], operation.numbers[0]};
    case Op::Coordinate: return {-farthestPlace, farthestPlace};
    case Op::Noise: return ofNoise(noises[operation.noise].largest(), noises[operation.noise].deviation());
    case Op::BlendedNoise: return ofNoise(BlendedNoise::largest, BlendedNoise::deviation);
    case Op::EndIslands: return {EndIslands::lowest, EndIslands::highest};
    case Op::Interpolated: return input(0);
    case Op::TopSurface: return {operation.numbers[0], std::max(operation.numbers[2], input(1).high)};
    case Op::Spline: return rangeOfSpline(operation, kind);
    case Op::Select: {
        Range hull = input(1);
        for (std::size_t branch = 2; branch < operation.inputs.size(); ++branch)
            hull = hullOf(hull, input(branch));
        return hull;
    }
    default: {
        const Range first = input(0);
        const Range second = input(operation.inputs.size() - 1);
        Lanes<double> low;
        Lanes<double> high;
        Kernels<double>::bound(operation, {lanesOf(first.low), lanesOf(first.high)},
                               {lanesOf(second.low), lanesOf(second.high)}, low, high);
        return {low[0], high[0]};
    }
    }
}

/// A cubic between two points is a blend of their values, plus at most 4/27 of each slope times its width.
Range Graph::rangeOfSpline(const Operation& spline, Range Node::* kind) const
{
    const std::size_t count = spline.inputs.size() - 1;
    const auto value = [&](std::size_t point) { return nodes_[spline.inputs[point + 1]].*kind; };
    const auto moved = [](Range range, double one, double other) {
        return Range{range.low + std::min(one, 0.0) + std::min(other, 0.0),
                     range.high + std::max(one, 0.0) + std::max(other, 0.0)};
    };
    const auto rise = [&](std::size_t point, double run) {
        return spline.numbers[count + point] == 0 ? 0 : spline.numbers[count + point] * run;
    };
    const Range places = nodes_[spline.inputs[0]].*kind;
    Range hull =
        hullOf(moved(value(0), rise(0, std::min(places.low - spline.numbers[0], 0.0)), 0),
               moved(value(count - 1), rise(count - 1, std::max(places.high - spline.numbers[count - 1], 0.0)), 0));
    for (std::size_t point = 0; point + 1 < count; ++point) {
        const double run = (spline.numbers[point + 1] - spline.numbers[point]) * 4 / 27;
        hull = hullOf(hull, moved(hullOf(value(point), value(point + 1)), rise(point, run), rise(point + 1, -run)));
    }
    const double rounding = 1e-5 * std::max(std::abs(hull.low), std::abs(hull.high));
    return moved(hull, -rounding, rounding);
}

NodeId Graph::choose(NodeId input, double low, double high, NodeId inside, NodeId outside)
{
    return low < high ? add(Op::Select, {input, outside, inside, outside}, {low, high}) : outside;
}

void Graph::name(NodeId node, std::string_view name)
{
    if (nodes_[node].name == nullptr && nodes_[node].op != Op::Constant)
        nodes_[node].name = names_.emplace_back(name).c_str();
}

std::vector<NodeId> Graph::interpolatedIn(std::vector<NodeId> roots) const
{
    std::set<NodeId> seen;
    while (!roots.empty()) {
        const NodeId id = roots.back();
        roots.pop_back();
        if (seen.insert(id).second && nodes_[id].op != Op::Interpolated)
            roots.append_range(nodes_[id].inputs);
    }
    std::erase_if(seen, [this](NodeId id) { return nodes_[id].op != Op::Interpolated; });
    return {seen.begin(), seen.end()};
}

} // namespace terrane::worldgen
