#pragma once

#include "datapack/biomes/biomes.hpp"
#include "datapack/data/blocks.hpp"

namespace terrane::worldgen {

/// What the open air sees of one column of the far view.
struct FarColumn {
    static constexpr int none = INT32_MIN;

    /// These are the y of the highest solid block, and of the highest fluid above that.
    int ground = none, fluidTop = none;
    BlockId top = air, fluid = air;
    /// This is the biome at the column's top.
    BiomeId biome = 0;
    /// This is the guide for trees, from -1 for none to 1 for a dense wood.
    float trees = 0;
};

/// Column (i, j) is at i + 32 j.
using FarColumns = std::array<FarColumn, 1024>;

} // namespace terrane::worldgen
