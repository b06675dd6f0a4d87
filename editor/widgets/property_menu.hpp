#pragma once

#include "voxel/block.hpp"

#include <functional>

class QMenu;

namespace terrane {

/// Gives a menu a submenu for each property of a block, in place of what it had. `choose` is given the changed state.
void fillPropertyMenu(QMenu& menu, Block block, const std::function<void(Block)>& choose);

} // namespace terrane
