#pragma once

// What the host does to a finished tile, for the guides that its generator did not follow.

#include "landscape/guides.hpp"
#include "landscape/tile_editor.hpp"

namespace terrane {

/// Returns the guides of a tile's columns, indexed by pillar.
std::vector<TerraneGuide> guidesOfColumns(const Guides& guides, const TileRequest& request);

/// Moves each column's blocks with its ground. Water keeps its level, and the bottom of the world its block.
void shiftColumns(Tile& tile, TileEditor& out, std::span<const TerraneGuide> guides);

/// Gives each column its painted biome and top block, if it lacks them.
void paintColumns(TileEditor& tile, std::span<const TerraneGuide> guides, std::span<const std::string> names,
                  std::span<const Biome> biomes);

} // namespace terrane
