#pragma once

#include "datapack/biomes/biome_source.hpp"
#include "datapack/data/blocks.hpp"
#include "datapack/density/compiler.hpp"
#include "datapack/terrain/dimension.hpp"

namespace terrane::worldgen {

/// The nodes and blocks that a dimension's noise settings name. Each is compiled as the game reads it in its use.
struct Router {
    struct Aquifers {
        /// The game reads these on its grid of 4 m if the place lies in the chunk that asks, and exactly otherwise. The
        /// first node is for the exact place.
        std::array<NodeId, 2> floodedness, exclusion;
        NodeId barrier, spread, lava, surface;
    };

    struct Vein {
        /// These are the chances that a block is in the vein and that it is ore. Ore also needs a negative gap.
        NodeId density, richness, gap;
        BlockId filler, ore, rawOre;
        float rawChance;
    };

    /// Something that can be looked at.
    struct Field {
        std::string name;
        NodeId node;
    };

    Router(GameData& data, const Dimension& dimension, Graph& graph, NoiseLibrary& noises, Blocks& blocks);

    Levels levels;
    int cellWidth, cellHeight;
    bool isLegacy;
    BlockId rock, fluid, water, lava;
    /// The second is for columns that lie on the grid, and shares its flat nodes with the corners of cells.
    NodeId density = 0, densityOnGrid = 0;
    /// This is about where the ground would be without its 3D noise.
    NodeId roughSurface = 0;
    ClimateNodes climate{};
    std::optional<Aquifers> aquifers;
    std::vector<Vein> veins;
    /// The game starts a player where the climate is nearest to one of these.
    std::vector<std::vector<std::pair<NodeId, ClimateRange>>> spawnTargets;
    std::vector<Field> fields;
};

} // namespace terrane::worldgen
