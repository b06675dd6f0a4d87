#pragma once

#include "datapack/features/chunk_features.hpp"

namespace terrane::worldgen::features {

/// Draws the features of the chunks in and around a tile into it, by step and then in the order of the list. What
/// becomes of a column depends only on the changes to that column, so neighbouring tiles agree.
void mergeFeatures(TerrainTile& tile, std::span<const std::shared_ptr<const ChunkFeatures>> chunks,
                   const TileGround& ground, const Traits& traits, bool surfaceOnly);

} // namespace terrane::worldgen::features
