#pragma once

#include "voxel/block_look.hpp"

namespace terrane {

/// Returns the materials, by name without a namespace. The colours are our own.
const std::vector<std::pair<std::string, BlockLook>>& builtInLooks();
/// Returns how many leading entries are blocks to offer a user. Some later ones are only parts of names.
std::size_t offeredLookCount();

} // namespace terrane
