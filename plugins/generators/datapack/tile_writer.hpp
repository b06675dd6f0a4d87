#pragma once

#include "datapack/terrain/terrain_tile.hpp"

#include <terrane/tile.hpp>

namespace terrane::worldgen {

/// The host's numbers for a terrain's blocks and biomes.
struct HostNumbers {
    std::vector<sdk::Block> blocks;
    std::vector<std::uint32_t> biomes;
};

/// Gives the host the blocks and biomes of one chunk of a tile. i and j are its first column's.
void writeChunk(const TerrainTile& from, int i, int j, const HostNumbers& numbers, sdk::Tile& to);

/// Tells the host that the ground of a chunk is the carved land's, so that what features stand on it is not taken for
/// ground. Ice on water is ground, and the host finds the bed of a lake that a feature has dug.
void describeGround(const TerrainTile& carved, const TerrainTile& decorated, int i, int j, const Blocks& blocks,
                    sdk::Tile& to);

} // namespace terrane::worldgen
