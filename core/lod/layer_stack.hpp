#pragma once

#include "voxel/block_look.hpp"

#include <terrane/lod.h>

#include <span>

namespace terrane {

/// Reduces a column's runs, which go from the top down, to a few material layers. It keeps the shape before the
/// materials: the widest gaps, and the first layers under each surface. `looks` is by the runs' block numbers.
void simplifyLayers(std::vector<TerraneLodSpan>& runs, std::span<const BlockLook> looks);

} // namespace terrane
