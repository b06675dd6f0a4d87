#pragma once

#include "voxel/block_look.hpp"
#include "voxel/block_shape.hpp"

namespace terrane {

/// Lava looks like an opaque cube, so only its name tells it apart.
bool isLava(Block block);

/// Returns the boxes that stop a walker: the block's shape, or none for liquids, plants, torches and the like.
BlockShape::Parts collisionOf(Block block, const BlockLook& look);

} // namespace terrane
