#pragma once

#include "lod/far_landscape.hpp"
#include "mesh/mesh_update.hpp"

namespace terrane {

/// A region's four patches. Each is closed by walls down its borders, so it meets any level, or voxels, without a hole.
std::vector<MeshUpdate> meshRegion(const FarLandscape& landscape);

/// The updates that take a region off the screen.
std::vector<MeshUpdate> removalOf(RegionPos region);

} // namespace terrane
