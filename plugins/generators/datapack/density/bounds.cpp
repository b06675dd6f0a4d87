#include "datapack/density/bounds.hpp"

// NOLINTBEGIN(misc-no-recursion): The compiler limits a graph's depth.

namespace terrane::worldgen {

template <class Real>
void Bounds<Real>::setHeights(const Lanes<int>& lowest, const Lanes<int>& highest)
{
    for (int lane = 0; lane < laneCount; ++lane) {
        lowest_[lane] = static_cast<Real>(lowest[lane]);
        highest_[lane] = static_cast<Real>(highest[lane]);
    }
    hasExactHeights_ = false;
    ++age_;
}

template <class Real>
void Bounds<Real>::setHeights(int lowest, int highest)
{
    lowest_.fill(static_cast<Real>(lowest));
    highest_.fill(static_cast<Real>(highest));
    hasExactHeights_ = false;
    ++age_;
}

template <class Real>
void Bounds<Real>::useEvaluatorsHeights()
{
    hasExactHeights_ = true;
    ++age_;
}

template <class Real>
bool Bounds<Real>::isExact(const Node& node) const
{
    return node.op == Op::Constant || ((hasExactHeights_ ? node.isSimple : node.isFlat) &&
                                       (extent_ == Extent::Column || (extent_ == Extent::Cell && node.isCoarse)));
}

template <class Real>
LaneRanges<Real> Bounds<Real>::of(NodeId id)
{
    const Node& node = evaluator_.graph()[id];
    if (isExact(node)) {
        const Values& values = evaluator_.values(id);
        return {values, values};
    }
    if (node.op == Op::Coordinate && !node.isFlat)
        return {lowest_, highest_};
    Entry& entry = store_[id];
    if (node.hasFixedRange || node.isFlat || node.op == Op::Spline) {
        const Range range = std::is_same_v<Real, float> ? node.likely : node.range;
        if (std::exchange(entry.age, age_) == 0) {
            entry.low.fill(static_cast<Real>(range.low));
            entry.high.fill(static_cast<Real>(range.high));
        }
    } else if (std::exchange(entry.age, age_) != age_) {
        if (node.op == Op::Interpolated)
            interpolator(id, entry.low, entry.high);
        else if (node.op == Op::Select)
            boundSelection(node, entry);
        else
            boundArithmetic(node, entry);
    }
    return {entry.low, entry.high};
}

template <class Real>
void Bounds<Real>::boundArithmetic(const Node& node, Entry& entry)
{
    const LaneRanges<Real> first = of(node.inputs.front());
    const bool isZero =
        node.op == Op::Multiply && first.low[0] == 0 &&
        (evaluator_.lanes() & ~(Kernels<Real>::whereZero(first.low) & Kernels<Real>::whereZero(first.high))) == 0;
    Kernels<Real>::bound(node, first, isZero ? first : of(node.inputs.back()), entry.low, entry.high);
}

template <class Real>
void Bounds<Real>::boundSelection(const Node& node, Entry& entry)
{
    const auto [low, high] = of(node.inputs[0]);
    entry.low.fill(std::numeric_limits<Real>::infinity());
    entry.high.fill(-std::numeric_limits<Real>::infinity());
    LaneMask reaching = evaluator_.lanes();
    for (std::size_t branch = 0; reaching != 0; ++branch) {
        const bool isLast = branch == node.numbers.size();
        const Real end = isLast ? 0 : static_cast<Real>(node.numbers[branch]);
        if (const LaneMask here = isLast ? reaching : reaching & Kernels<Real>::whereBelow(low, end); here != 0)
            Kernels<Real>::widen(here, of(node.inputs[branch + 1]), entry.low, entry.high);
        reaching &= isLast ? 0 : ~Kernels<Real>::whereBelow(high, end);
    }
}

template class Bounds<double>;
template class Bounds<float>;

} // namespace terrane::worldgen

// NOLINTEND(misc-no-recursion)
