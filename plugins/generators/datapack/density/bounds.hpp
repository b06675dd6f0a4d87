#pragma once

#include "datapack/density/evaluator.hpp"

namespace terrane::worldgen {

/// Finds limits to a graph's values in an evaluator's lanes, without sampling any noise that depends on y. In double
/// they are certain. In float, for the far view, they are only likely.
template <class Real>
class Bounds {
public:
    using Values = Lanes<Real>;
    /// Says which columns a lane stands for: its own, the 4 × 4 that start there, or any.
    enum class Extent : std::uint8_t { Column, Cell, Anywhere };

    Bounds(Evaluator<Real>& evaluator, Extent extent)
        : evaluator_(evaluator), extent_(extent), store_(evaluator.graph().size())
    {
    }

    /// One of these must follow any change of the evaluator's places. The heights are inclusive.
    void setHeights(const Lanes<int>& lowest, const Lanes<int>& highest);
    void setHeights(int lowest, int highest);
    void useEvaluatorsHeights();

    LaneRanges<Real> of(NodeId id);

    /// Gives the limits of interpolated nodes.
    std::function<void(NodeId node, Values& low, Values& high)> interpolator;

private:
    struct Entry {
        alignas(64) Values low{}, high{};
        std::uint64_t age = 0;
    };

    bool isExact(const Node& node) const;
    void boundArithmetic(const Node& node, Entry& entry);
    void boundSelection(const Node& node, Entry& entry);

    Evaluator<Real>& evaluator_;
    Extent extent_;
    Values lowest_{}, highest_{};
    bool hasExactHeights_ = false;
    std::uint64_t age_ = 1;
    LaneStore<Entry> store_;
};

} // namespace terrane::worldgen
