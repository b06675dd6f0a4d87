#pragma once

#include "voxel/block.hpp"

#include <functional>

class QMenu;

namespace terrane {

/// Replaces a menu's entries with a submenu for each property of a block. `choose` receives the changed state.
void fillPropertyMenu(QMenu& menu, Block block, const std::function<void(Block)>& choose);

} // namespace terrane
