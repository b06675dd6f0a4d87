#pragma once

// What the host does to a finished tile, for the guides that its generator did not follow.

#include "generate/tile.hpp"
#include "landscape/guides.hpp"

namespace terrane {

/// Returns the guides of a tile's columns, indexed by pillar.
std::vector<TerraneGuide> guidesOfColumns(const Guides& guides, const TileRequest& request);

/// Moves each column's blocks with its ground. Water keeps its level, and the bottom of the world its block.
void shiftColumns(Tile& tile, std::span<const TerraneGuide> guides, HeightRange height);

/// Gives each column its painted biome and top block, if it lacks them.
void paintColumns(Tile& tile, std::span<const TerraneGuide> guides, std::span<const std::string> names,
                  std::span<const Biome> biomes, const BlockLooks& looks);

} // namespace terrane
