#pragma once

#include "datapack/density/bounds.hpp"

namespace terrane::worldgen {

/// Works out interpolated nodes at the corners of a tile's cells, and blends them for cubes of 4 × 4 × 4 blocks. A
/// cube's lane is y + 4 x + 16 z, and a tile's cube is in lane i + 8 j. Places are the world's.
class CornerLattice {
public:
    /// All the nodes have cells of one size.
    CornerLattice(const Graph& graph, std::vector<NodeId> nodes, Stopwatch* const& stopwatch);

    bool has(NodeId node) const { return std::ranges::contains(nodes_, node); }
    void moveTo(int x, int z);
    /// Returns limits to a node throughout the tile, between two heights, without sampling it.
    Range estimate(NodeId node, int lowest, int highest);
    /// The calls below need this, and may ask for these heights.
    void sample(int lowest, int highest);

    void boundCubes(NodeId node, int y, Lanes<double>& low, Lanes<double>& high) const;
    void blendCube(NodeId node, int x, int y, int z, Lanes<double>& values) const;

private:
    /// Serves up to 64 columns of corners.
    struct Batch {
        Evaluator<double> evaluator;
        Bounds<double> bounds{evaluator, Bounds<double>::Extent::Column};
        int first = 0, count = 0;

        Batch(const Graph& graph, Stopwatch* const& stopwatch) : evaluator(graph, stopwatch) {}
    };

    /// Returns the corners of the layer at or below a height, at i + `side_` j.
    const double* cornersAt(NodeId node, int y) const;
    bool holdsWholeCubes() const { return width_ % 4 == 0 && height_ % 4 == 0; }

    const Graph& graph_;
    std::vector<NodeId> nodes_;
    int width_, height_, side_;
    int tileX_ = 0, tileZ_ = 0, firstX_ = 0, firstY_ = 0, firstZ_ = 0;
    std::deque<Batch> batches_;
    /// Each layer has all corners of the first node, then of the second, and so on.
    std::vector<double> corners_;
};

} // namespace terrane::worldgen
