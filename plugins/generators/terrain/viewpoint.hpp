#pragma once

#include "landform.hpp"

namespace terrain {

/// Open, dry, level ground near the origin, facing across water or down a slope toward high land.
TerraneSpawn findViewpoint(const Landform& landform);

} // namespace terrain
