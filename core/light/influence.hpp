#pragma once

#include "voxel/column.hpp"

namespace terrane {

/// Returns the boxes of voxels where light or faces may differ between two columns of the same height. Relighting the
/// chunks that the boxes touch gives the same result as relighting everything.
std::vector<Box> influenceOfChange(ColumnPos position, const Column& before, const Column& after);

} // namespace terrane
