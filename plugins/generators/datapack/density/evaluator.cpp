#include "datapack/density/evaluator.hpp"

#include "datapack/density/bounds.hpp"

#include <terrane/multiversion.hpp>

// NOLINTBEGIN(misc-no-recursion): The compiler limits a graph's depth.

namespace terrane::worldgen {
namespace {

TERRANE_MULTIVERSION void scalePlaces(const int* __restrict places, int mask, double scale, double* __restrict out)
{
    for (int lane = 0; lane < laneCount; ++lane)
        out[lane] = (places[lane] & mask) * scale;
}

} // namespace

template <class Real>
void Evaluator<Real>::setColumns(const Lanes<int>& x, const Lanes<int>& z, int count)
{
    places_[Axis::x] = x;
    places_[Axis::z] = z;
    places_[Axis::fixed].fill(~0);
    lanes_ = firstLanes(count);
    ++columnsAge_;
    ++heightsAge_;
}

template <class Real>
void Evaluator<Real>::setHeights(const Lanes<int>& y)
{
    places_[Axis::y] = y;
    ++heightsAge_;
}

template <class Real>
void Evaluator<Real>::setHeight(int y)
{
    places_[Axis::y].fill(y);
    ++heightsAge_;
}

/// Cheap operations fill all lanes. That keeps the lanes that were known, since their inputs have not changed.
template <class Real>
void Evaluator<Real>::complete(NodeId id, LaneMask lanes, Entry& entry)
{
    const Node& node = graph_[id];
    const Stopwatch::Part part(stopwatch_, node.name);
    Values& out = entry.values;
    switch (node.op) {
    case Op::Constant:
        out.fill(static_cast<Real>(node.numbers[0]));
        lanes = ~LaneMask{0};
        break;
    case Op::Coordinate:
        for (int lane = 0; lane < laneCount; ++lane)
            out[lane] = static_cast<Real>(places_[node.axes[0].source][lane] & node.axes[0].bits);
        lanes = ~LaneMask{0};
        break;
    case Op::Interpolated:
        interpolator(id, out);
        lanes = ~LaneMask{0};
        break;
    case Op::Noise:
    case Op::BlendedNoise:
    case Op::EndIslands: sampleNoise(node, lanes, out); break;
    case Op::TopSurface: findTopSurface(id, lanes, out); break;
    case Op::Spline: followSpline(node, lanes, out); break;
    case Op::Select: select(node, lanes, entry); break;
    case Op::Min:
    case Op::Max: takeExtreme(node, lanes, entry); break;
    case Op::Clamp: {
        Values scratch;
        const Values& input = decidingInput(node, lanes, scratch);
        Kernels<Real>::apply(node, input, input, out);
        break;
    }
    default: {
        const Values& first = values(node.inputs.front(), lanes);
        const bool maySkip = node.op == Op::Multiply && graph_[node.inputs.front()].op != Op::Constant;
        const LaneMask needed = maySkip ? lanes & ~Kernels<Real>::whereZero(first) : lanes;
        Kernels<Real>::apply(node, first, values(node.inputs.back(), needed), out);
    }
    }
    entry.known |= lanes;
}

template <class Real>
void Evaluator<Real>::sampleNoise(const Node& node, LaneMask lanes, Values& out)
{
    std::array<const Values*, 3> shifts{};
    for (std::size_t axis = 0; axis < node.inputs.size(); ++axis)
        shifts[axis] = &values(node.inputs[axis], lanes);
    const bool isPacked = (lanes & (lanes + 1)) == 0;
    for (int axis = 0; Lanes<double>* places : {&points_.x, &points_.y, &points_.z}) {
        sdk::dispatch<scalePlaces>(places_[node.axes[axis].source].data(), node.axes[axis].bits,
                                   node.op == Op::Noise ? node.numbers[axis] : 1, places->data());
        if (const Values* shift = shifts[axis++])
            forEachLane(lanes, [&](int lane) { (*places)[lane] += (*shift)[lane]; });
    }
    points_.count = isPacked ? std::popcount(lanes) : 0;
    if (!isPacked)
        forEachLane(lanes, [&](int lane) {
            for (Lanes<double>* places : {&points_.x, &points_.y, &points_.z})
                (*places)[points_.count] = (*places)[lane];
            ++points_.count;
        });
    Values sampled;
    if (node.op == Op::Noise) {
        graph_.noises[node.noise].sample(points_, sampled);
    } else if (node.op == Op::BlendedNoise) {
        graph_.blendedNoises[node.noise].sample(points_, sampled);
    } else {
        Lanes<double> exact;
        graph_.endIslands.sample(points_, node.numbers[0] != 0, exact);
        std::transform(exact.begin(), exact.begin() + points_.count, sampled.begin(),
                       [](double value) { return static_cast<Real>(value); });
    }
    int at = 0;
    if (isPacked)
        std::copy_n(sampled.begin(), points_.count, out.begin());
    else
        forEachLane(lanes, [&](int lane) { out[lane] = sampled[at++]; });
}

template <class Real>
void Evaluator<Real>::findTopSurface(NodeId id, LaneMask lanes, Values& out)
{
    constexpr double highest = 8192;
    const Node& node = graph_[id];
    const int bottom = static_cast<int>(node.numbers[0]);
    const int step = static_cast<int>(node.numbers[1]);
    std::unique_ptr<Evaluator>& search = searches_[id];
    if (!search) {
        search = std::make_unique<Evaluator>(graph_, stopwatch_);
        search->parent_ = parent_ != nullptr ? parent_ : this;
    }
    search->places_ = places_;
    const Values& starts = values(node.inputs[1], lanes);
    Lanes<int> y{};
    LaneMask open = 0;
    forEachLane(lanes, [&](int lane) {
        const double start = starts[lane] > -highest ? std::min<double>(starts[lane], highest) : -highest;
        y[lane] = static_cast<int>(std::floor(start / step)) * step;
        out[lane] = static_cast<Real>(node.numbers[2]);
        open |= LaneMask{y[lane] >= bottom} << lane;
    });
    while (open != 0) {
        search->setHeights(y);
        const LaneMask found = open & Kernels<Real>::whereBelow(Values{}, search->values(node.inputs[0], open));
        forEachLane(found, [&](int lane) { out[lane] = static_cast<Real>(y[lane]); });
        open &= ~found;
        for (int lane = 0; lane < laneCount; ++lane) {
            y[lane] -= step;
            open &= ~(LaneMask{y[lane] < bottom} << lane);
        }
    }
}

template <class Real>
void Evaluator<Real>::followSpline(const Node& node, LaneMask lanes, Values& out)
{
    Lanes<float> places;
    Kernels<Real>::narrow(values(node.inputs[0], lanes), places);
    const int count = static_cast<int>(node.inputs.size()) - 1;
    for (int point = -1; lanes != 0; ++point) {
        const LaneMask here =
            point + 1 < count ? lanes & Kernels<float>::whereBelow(places, static_cast<float>(node.numbers[point + 1]))
                              : lanes;
        if (here == 0)
            continue;
        const Values& from = values(node.inputs[std::max(point, 0) + 1], here);
        const Values& to = values(node.inputs[std::min(point + 1, count - 1) + 1], here);
        Kernels<Real>::splineSegment(node, point, here, places, from, to, out);
        lanes &= ~here;
    }
}

template <class Real>
const Lanes<Real>& Evaluator<Real>::decidingInput(const Node& node, LaneMask lanes, Values& scratch)
{
    if (!isWorthBounding(graph_[node.inputs[0]]))
        return values(node.inputs[0], lanes);
    const auto [low, high] = bounds->of(node.inputs[0]);
    const auto below = [&](const Values& limits, std::size_t index) {
        return Kernels<Real>::whereBelow(limits, static_cast<Real>(node.numbers[index]));
    };
    LaneMask open = node.op == Op::Clamp ? below(low, 1) & ~below(high, 0) : 0;
    for (std::size_t index = 0; node.op == Op::Select && index < node.numbers.size(); ++index)
        open |= below(low, index) & ~below(high, index);
    scratch = low;
    Kernels<Real>::copy(open, values(node.inputs[0], lanes & open), scratch);
    return scratch;
}

template <class Real>
void Evaluator<Real>::keep(LaneMask lanes, const Values& values, Entry& entry)
{
    if (entry.known == 0)
        entry.values = values;
    else
        Kernels<Real>::copy(lanes, values, entry.values);
    entry.known |= lanes;
}

template <class Real>
void Evaluator<Real>::select(const Node& node, LaneMask lanes, Entry& entry)
{
    Values scratch;
    const Values& input = decidingInput(node, lanes, scratch);
    for (std::size_t branch = 0; lanes != 0; ++branch) {
        const LaneMask here = branch < node.numbers.size()
                                  ? lanes & Kernels<Real>::whereBelow(input, static_cast<Real>(node.numbers[branch]))
                                  : lanes;
        if (here != 0)
            keep(here, values(node.inputs[branch + 1], here), entry);
        lanes &= ~here;
    }
}

template <class Real>
void Evaluator<Real>::takeExtreme(const Node& node, LaneMask lanes, Entry& entry)
{
    const Values& first = values(node.inputs[0], lanes);
    const Node& second = graph_[node.inputs[1]];
    Values result;
    if (isWorthBounding(second))
        result = node.op == Op::Min ? bounds->of(node.inputs[1]).low : bounds->of(node.inputs[1]).high;
    else
        result.fill(static_cast<Real>(node.op == Op::Min ? second.range.low : second.range.high));
    const LaneMask open = lanes & (node.op == Op::Min ? Kernels<Real>::whereBelow(result, first)
                                                      : Kernels<Real>::whereBelow(first, result));
    if (open != 0) {
        Kernels<Real>::apply(node, first, values(node.inputs[1], open), result);
        keep(open, result, entry);
    }
    if (open != lanes)
        keep(lanes & ~open, first, entry);
}

template class Evaluator<double>;
template class Evaluator<float>;

} // namespace terrane::worldgen

// NOLINTEND(misc-no-recursion)
