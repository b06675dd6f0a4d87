#pragma once

#include "voxel/block.hpp"

#include <QString>

namespace terrane {

/// Returns "Oak planks" for `minecraft:oak_planks`.
QString displayName(Block block);

} // namespace terrane
