#pragma once

#include "datapack/density/evaluator.hpp"

namespace terrane::worldgen {

/// Works out functions at single blocks, with `interpolated` as it is in a chunk. It is eight times as slow as sampling
/// corners, so it suits a few places. One thread at a time may use it.
class BlockSampler {
public:
    BlockSampler(const Graph& graph, Stopwatch* const& stopwatch);
    BlockSampler(const BlockSampler&) = delete;
    BlockSampler& operator=(const BlockSampler&) = delete;

    /// The result is valid until the next call.
    const Lanes<double>& values(NodeId node, const std::array<Lanes<int>, 3>& places, int count);

private:
    void interpolate(const Node& node, Lanes<double>& values);

    Evaluator<double> blocks_, corners_;
};

} // namespace terrane::worldgen
