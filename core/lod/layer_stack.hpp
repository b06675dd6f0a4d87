#pragma once

#include "voxel/block_look.hpp"

#include <terrane/lod.h>

#include <span>

namespace terrane {

/// Reduces a pillar's runs, ordered from the top down, to a few layers. It keeps the widest gaps and the first layers
/// under each surface. `looks` is indexed by the runs' `block`.
void simplifyLayers(std::vector<TerraneLodSpan>& runs, std::span<const BlockLook> looks);

} // namespace terrane
