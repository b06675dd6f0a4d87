#pragma once

#include "voxel/block_look.hpp"

namespace terrane {

/// Materials, by name without a namespace. The colours are our own.
const std::vector<std::pair<std::string, BlockLook>>& builtInLooks();
/// The first so many are blocks to offer a user. Some of the rest are only parts of names.
std::size_t offeredLookCount();

} // namespace terrane
