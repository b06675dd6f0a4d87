#pragma once

#include "base/parallel.hpp"
#include "world/world.hpp"

namespace terrane {

/// An edit may touch this many chunks: a box of 8192 x 512 x 8192, or a line 30,000 km long.
inline constexpr std::int64_t mostChunksInEdit = 1 << 20;

/// Writes every voxel of a box, as one undo step. An empty layer name means the top visible layer.
Result<Change> fillBox(World& world, const Box& box, Block block, std::string_view layerName = {},
                       const Progress& progress = {});

} // namespace terrane
