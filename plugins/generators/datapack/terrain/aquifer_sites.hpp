#pragma once

#include "datapack/terrain/rough_surface.hpp"
#include "datapack/terrain/router.hpp"

namespace terrane::worldgen {

/// A fluid that fills open space below a level.
struct WaterTable {
    int level = 0;
    BlockId fluid = air;

    BlockId at(int y) const { return y < level ? fluid : air; }
    bool operator==(const WaterTable&) const = default;

    /// Returns the one that holds without aquifers: the sea, or lava at the bottom of the world.
    static WaterTable usualAt(const Router& router, int y)
    {
        constexpr int lavaLevel = -54;
        return y < std::min(lavaLevel, router.levels.seaLevel) ? WaterTable{lavaLevel, router.lava}
                                                               : WaterTable{router.levels.seaLevel, router.fluid};
    }
};

/// The places around a tile whose water tables decide its aquifers. There is one in each cell of 16 × 12 × 16 m.
class AquiferSites {
public:
    static constexpr int side = 4, cellHeight = 12;

    struct Site {
        int x, y, z;
        /// These are as a chunk sees it that the site lies outside of, and inside of.
        std::array<WaterTable, 2> tables;
    };

    /// x and z are the tile's corner.
    AquiferSites(const Router& router, const Router::Aquifers& nodes, const RandomFactory& factory, int x, int z,
                 RoughSurface::Reader& surface, Evaluator<double>& evaluator);

    /// The first layer is in this cell along y. Above the last, every site has the usual table.
    int firstLayer() const { return firstLayer_; }
    int layers() const { return static_cast<int>(sites_.size()) / (side * side); }
    /// i and j start one cell before the tile.
    const Site& at(int i, int layer, int j) const { return sites_[i + side * (j + side * layer)]; }

private:
    int firstLayer_;
    std::vector<Site> sites_;
};

} // namespace terrane::worldgen
