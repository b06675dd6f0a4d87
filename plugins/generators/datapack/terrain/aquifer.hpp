#pragma once

#include "datapack/terrain/aquifer_sites.hpp"

namespace terrane::worldgen {

/// Says what fills the open space of one chunk: the fluid of the nearest site, or a barrier of rock between two sites.
class Aquifer {
public:
    /// Stands for rock in a result.
    static constexpr BlockId barrier = UINT16_MAX;

    /// `sites` is null if the dimension has no aquifers. x and z are the chunk's corner.
    Aquifer(const Router& router, const AquiferSites* sites, int x, int z, Evaluator<double>& evaluator);

    /// The density is not positive.
    BlockId at(int x, int y, int z, double density) const;
    /// Returns whether the open blocks of a cube of 4 × 4 × 4 m are the same in each layer, whatever their density.
    bool isCalm(int x, int y, int z) const;
    /// Above this there is only air.
    int highest() const { return highest_; }

private:
    /// The blocks that have the same 12 sites around them.
    struct Cell {
        static constexpr int siteCount = 12;

        /// These are relative to the chunk's corner and to the cell's layer.
        alignas(32) std::array<std::int16_t, 16> x{}, y{}, z{};
        std::array<WaterTable, siteCount> tables;
        /// From this y on there is only air.
        int airFrom = INT32_MIN;
        bool isUniform = true;
    };

    /// Returns null above the sites.
    const Cell* cellAt(int x, int y, int z) const;
    BlockId contested(const Cell& cell, int x, int y, int z, double density) const;

    const Router& router_;
    Evaluator<double>& evaluator_;
    NodeId barrierNode_;
    int x_, z_, firstLayer_ = 0, highest_;
    std::vector<Cell> cells_;
};

} // namespace terrane::worldgen
