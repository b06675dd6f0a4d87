#pragma once

#include "landform.hpp"

namespace terrain::v1 {

/// Finds open, dry, level ground near the origin that faces across water or down a slope toward high land.
TerraneSpawn findViewpoint(const Landform& landform);

} // namespace terrain::v1
