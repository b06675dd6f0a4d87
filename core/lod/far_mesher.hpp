#pragma once

#include "lod/far_landscape.hpp"
#include "mesh/mesh_update.hpp"

namespace terrane {

enum class FarStyle : std::uint8_t {
    Boxes,
    /// Coarse levels are drawn as `FarSlopes`.
    Slopes,
};

/// Meshes a region's four quadrants. Each has skirts on its borders, so it meets any other level without a gap.
std::vector<MeshUpdate> meshRegion(const FarLandscape& landscape, FarStyle style = FarStyle::Slopes);

/// Returns the updates that remove a region from the screen.
std::vector<MeshUpdate> removalUpdates(RegionPos region);

} // namespace terrane
