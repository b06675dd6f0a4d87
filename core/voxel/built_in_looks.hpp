#pragma once

#include "voxel/block_look.hpp"

namespace terrane {

/// By full name, in the order that a block list shows them.
const std::vector<std::pair<std::string, BlockLook>>& builtInLooks();

} // namespace terrane
