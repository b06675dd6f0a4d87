#pragma once

#include "voxel/column.hpp"

namespace terrane {

/// Where light or faces may differ once a column is replaced by another of the same height, as boxes of voxels.
/// Relighting the chunks that these touch gives the same result as relighting everything.
std::vector<Box> influenceOfChange(ColumnPos position, const Column& before, const Column& after);

} // namespace terrane
