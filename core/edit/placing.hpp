// Places and breaks single blocks, and leaves the entities in their voxels alone.
#pragma once

#include "edit/fill.hpp"
#include "edit/placement_rules.hpp"

namespace terrane {

/// Places a block in each voxel of a small shape as the game would. A block whose other part has no room is skipped. If
/// all are skipped and `mustPlace` is set, the edit fails.
Edit placeBlocks(const Shape& shape, const Mix& mix, const Click& click, const Mask& mask = {}, bool mustPlace = true);

/// Removes both parts of doors, beds and tall plants, and leaves the water that a block stood in.
Edit breakBlocks(const Shape& shape, const Mask& mask = {});

} // namespace terrane
