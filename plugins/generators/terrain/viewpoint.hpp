#pragma once

#include "woodland.hpp"

namespace terrain {

/// Finds open, dry ground near the origin, and the heading from it with the finest view.
TerraneSpawn findViewpoint(const Landform& landform, const Woodland& woodland);

} // namespace terrain
