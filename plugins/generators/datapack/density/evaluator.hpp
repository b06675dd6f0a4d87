#pragma once

#include "datapack/density/graph.hpp"
#include "datapack/density/kernels.hpp"
#include "datapack/density/lane_store.hpp"
#include "datapack/density/stopwatch.hpp"

namespace terrane::worldgen {

template <class Real>
class Bounds;

/// Gives the values of interpolated nodes, from the corners that its owner has worked out.
template <class Real>
using Interpolator = std::function<void(NodeId node, Lanes<Real>& values)>;

/// Works out a graph's nodes for one place in each lane. It does only the work that the lanes ask for, and keeps it:
/// flat values until the columns change, and others until the heights do. One thread at a time may use it.
template <class Real>
class Evaluator {
public:
    using Values = Lanes<Real>;

    /// `stopwatch` refers to a pointer that is null unless a profile is being made.
    Evaluator(const Graph& graph, Stopwatch* const& stopwatch)
        : graph_(graph), stopwatch_(stopwatch), store_(graph.size())
    {
    }

    const Graph& graph() const { return graph_; }
    void setColumns(const Lanes<int>& x, const Lanes<int>& z, int count);
    void setHeights(const Lanes<int>& y);
    void setHeight(int y);
    LaneMask lanes() const { return lanes_; }
    const Lanes<int>& places(int axis) const { return places_[axis]; }

    // NOLINTBEGIN(misc-no-recursion): The compiler limits a graph's depth.
    /// Other lanes of the result hold anything. It is valid until the places change.
    const Values& values(NodeId id, LaneMask wanted)
    {
        const Node& node = graph_[id];
        Evaluator& owner = node.isFlat && parent_ != nullptr ? *parent_ : *this;
        Entry& entry = owner.entryOf(id);
        if (const LaneMask missing = wanted & ~entry.known; missing != 0)
            owner.complete(id, missing, entry);
        return entry.values;
    }
    const Values& values(NodeId id) { return values(id, lanes_); }
    // NOLINTEND(misc-no-recursion)

    Interpolator<Real> interpolator;
    /// If this is set, it must have the same heights. Noises are then skipped where they cannot change a result.
    Bounds<Real>* bounds = nullptr;

private:
    struct Entry {
        alignas(64) Values values{};
        LaneMask known = 0;
        std::uint64_t age = 0;
    };

    Entry& entryOf(NodeId id)
    {
        Entry& entry = store_[id];
        const Node& node = graph_[id];
        if (const std::uint64_t age = node.isFlat ? columnsAge_ : heightsAge_;
            entry.age != age && node.op != Op::Constant) {
            entry.known = 0;
            entry.age = age;
        }
        return entry;
    }

    void complete(NodeId id, LaneMask lanes, Entry& entry);
    void sampleNoise(const Node& node, LaneMask lanes, Values& out);
    void findTopSurface(NodeId id, LaneMask lanes, Values& out);
    void followSpline(const Node& node, LaneMask lanes, Values& out);
    void select(const Node& node, LaneMask lanes, Entry& entry);
    void takeExtreme(const Node& node, LaneMask lanes, Entry& entry);
    static void keep(LaneMask lanes, const Values& values, Entry& entry);
    /// Returns the first input of a selection or a clamp, or where its bounds decide the result, its lower bound.
    const Values& decidingInput(const Node& node, LaneMask lanes, Values& scratch);
    bool isWorthBounding(const Node& node) const { return bounds != nullptr && !node.hasFixedRange && !node.isSimple; }

    const Graph& graph_;
    Stopwatch* const& stopwatch_;
    alignas(64) std::array<Lanes<int>, 4> places_{};
    LaneMask lanes_ = 0;
    std::uint64_t columnsAge_ = 1, heightsAge_ = 1;
    LaneStore<Entry> store_;
    Points points_;
    /// A search has heights of its own, and takes flat values from its parent.
    std::map<NodeId, std::unique_ptr<Evaluator>> searches_;
    Evaluator* parent_ = nullptr;
};

} // namespace terrane::worldgen
