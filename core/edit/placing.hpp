// Placing and breaking blocks by hand. Both leave the entities in those voxels alone.
#pragma once

#include "edit/fill.hpp"
#include "edit/placement_rules.hpp"

namespace terrane {

/// Places a block in each voxel of a small shape as the game would, with its other part. A block whose other part has
/// no room is left out, and if that leaves nothing, `insists` makes it a failure.
Edit placeBlocks(const Shape& shape, const Mix& mix, const Click& click, const Mask& mask = {}, bool insists = true);

/// Takes both parts of doors, beds and tall plants, and leaves the water that a block stood in.
Edit breakBlocks(const Shape& shape, const Mask& mask = {});

} // namespace terrane
