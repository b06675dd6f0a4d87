#pragma once

#include "datapack/terrain/aquifer.hpp"
#include "datapack/terrain/corner_lattice.hpp"
#include "datapack/terrain/fossil_ledges.hpp"
#include "datapack/terrain/terrain_tile.hpp"

namespace terrane::worldgen {

/// Fills tiles with rock, fluids and veins from the final density, in cubes of 4 × 4 × 4 blocks. Only the cubes that
/// bounds leave undecided are worked out block by block. One thread at a time may use it.
class NoiseFiller {
public:
    NoiseFiller(const Graph& graph, const Router& router, const RandomFactory& veinFactory,
                Stopwatch* const& stopwatch);
    NoiseFiller(const NoiseFiller&) = delete;
    NoiseFiller& operator=(const NoiseFiller&) = delete;

    /// Moves to the tile with this corner, and returns a y above which its density is never positive.
    int findSkyline(int x, int z);
    /// Fills that tile up to a y. Its chunks' aquifers are at i + 2 j.
    void fill(TerrainTile& tile, int top, std::span<const Aquifer> aquifers, std::span<const Ledge> ledges);

private:
    /// Says what bounds show of one layer of cubes.
    struct Layer {
        LaneMask solid, open, veined;
    };

    CornerLattice& latticeOf(NodeId node);
    Layer classify(int y);
    /// Fills the cube at a place of a layer. The evaluator of blocks must have its columns.
    void fillCube(const Layer& layer, int place, int y, const Aquifer& aquifer, Lanes<BlockId>& cube);
    /// These take the cube's corner from the evaluator of blocks.
    LaneMask fillByDensity(const Aquifer& aquifer, Lanes<BlockId>& cube);
    void addVeins(LaneMask solid, Lanes<BlockId>& cube);

    const Router& router_;
    const RandomFactory& veinFactory_;
    std::deque<CornerLattice> lattices_;
    Evaluator<double> cubes_, blocks_;
    Bounds<double> skyBounds_{cubes_, Bounds<double>::Extent::Anywhere},
        cubeBounds_{cubes_, Bounds<double>::Extent::Cell};
    /// This is the lowest y of what is being bounded.
    int boundedY_ = 0;
    std::span<const Ledge> ledges_;
};

} // namespace terrane::worldgen
