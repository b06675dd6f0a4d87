#pragma once

#include "datapack/far_painter.hpp"

#include <terrane/generator.h>

namespace terrane::worldgen {

/// Returns the dry ground that is nearest to where the game would start a player.
TerraneSpawn findSpawn(const Terrain& terrain, Evaluator<double>& evaluator, FarPainter& painter);

} // namespace terrane::worldgen
