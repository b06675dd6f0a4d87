#pragma once

#include "datapack/terrain/far_shaper.hpp"
#include "datapack/terrain/far_tile.hpp"

#include <terrane/tile.hpp>

#include <bitset>

namespace terrane::worldgen {

/// Draws the ground, soil and water of the far view's tiles. It leaves out carvers, aquifers and veins. One thread at a
/// time may use it.
class FarPainter {
public:
    /// `hostNumbers` has the host's number for each `BlockId`.
    FarPainter(const Terrain& terrain, std::span<const sdk::Block> hostNumbers, Stopwatch* const& stopwatch);

    /// Finds the columns of the tile whose first one is at x and z.
    void shape(int x, int z, int step);
    /// Returns the ground of a column that was found, if it lies above the sea.
    std::optional<int> dryGround(int i, int j);
    /// Draws the columns that were found, and says what they are. `guides` may be empty.
    const FarColumns& paint(sdk::Tile& tile, std::span<const sdk::Guide> guides,
                            const std::bitset<sdk::Tile::area>& skipped);

private:
    FarShaper::Shape& shapeAt(int i, int j) { return shapes_[i / 8 + 4 * (j / 8)][i % 8 + 8 * (j % 8)]; }
    /// Returns the y of the top of the column's fluid, which may lie under its rock.
    int follow(FarShaper::Shape& shape, const sdk::Guide* guide) const;
    bool isSteep(int i, int j, int step);
    void paintColumn(sdk::Tile& tile, int i, int j, int fluidTop);
    void paintSoil(sdk::Tile& tile, const SurfaceColumn& column, const RockRun& run);

    const Terrain& terrain_;
    std::span<const sdk::Block> hostNumbers_;
    Stopwatch* const& stopwatch_;
    FarShaper shaper_;
    ColumnNoises noises_;
    std::array<Lanes<FarShaper::Shape>, 16> shapes_;
    FarColumns columns_;
    /// All columns are rock up to this y.
    int sharedTop_ = 0;
};

} // namespace terrane::worldgen
