#pragma once

#include "voxel/block_look.hpp"

#include <QImage>

namespace terrane {

/// Draws a block's model from above and to one side, on a clear background. It may read a pack's files.
QImage drawBlock(Block block, const BlockLooks& looks, int pixels);

} // namespace terrane
