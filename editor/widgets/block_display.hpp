#pragma once

#include "voxel/block_look.hpp"

#include <QIcon>

namespace terrane {

/// Returns "Oak planks" for `minecraft:oak_planks`.
QString displayName(Block block);
QIcon swatch(const BlockLook& look);

} // namespace terrane
