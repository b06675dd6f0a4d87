#pragma once

#include "datapack/biomes/biome_grid.hpp"
#include "datapack/surface/column_noises.hpp"

namespace terrane::worldgen {

/// A biome that may hold some of a column's blocks. The heights are inclusive.
struct BiomeSpan {
    BiomeId biome;
    int low, high;

    bool operator==(const BiomeSpan&) const = default;
};

/// What surface rules may ask about a column.
struct SurfaceColumn {
    /// i and j are its place in its tile.
    int x, z, i, j;
    ColumnNoises* noises;
    /// Where spans overlap, the grid decides. The far view has one span, and no grid.
    std::span<const BiomeSpan> biomes;
    const BiomeGrid* grid;
    bool isSteep;
    /// Soil goes no lower than this, plus its depth.
    int soilFloor;
    int soilDepth = 0;

    BiomeId biomeAt(int y) const { return grid != nullptr ? grid->at(x, y, z) : biomes.front().biome; }
};

/// Consecutive solid blocks of a column. The heights are inclusive.
struct RockRun {
    static constexpr int noWater = INT32_MIN / 2;

    int bottom, top;
    /// Counts the solid blocks between its top and the air above, through any fluid.
    int depthAbove = 0;
    /// This is the y just above the highest fluid between its top and that air.
    int waterLevel = noWater;
};

} // namespace terrane::worldgen
