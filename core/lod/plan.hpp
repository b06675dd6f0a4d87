#pragma once

#include "lod/region.hpp"

namespace terrane {

/// Voxels are shown at most this far, in metres, and LOD source beyond.
inline constexpr int voxelDistance = 256;

/// How many of its own widths away a cell must be to be at most `cellPixels` on screen. Capped, to bound memory.
double detailFor(double cellPixels, double pictureHeight, double fieldOfView);
inline constexpr int referenceCellPixels = 4;
/// For those at 1080p and 70 degrees.
double referenceDetail();

/// Which regions a view needs: each level out to where the next coarser is fine enough. The coarser levels are needed
/// under the finer too, to show first and to fall back on.
struct LodPlan {
    glm::dvec2 centre{};
    /// Above the top of the world.
    double altitude = 0;
    double distance = 0, detail = 0;
    double voxelReach = voxelDistance;

    /// `leniency` stretches every limit, for deciding what to keep.
    bool needs(RegionPos region, double leniency = 1) const;
    /// Coarse before fine, and near before far.
    std::vector<RegionPos> regions() const;

private:
    int topLevel() const;
    double reachOf(int level) const;
};

} // namespace terrane
