#pragma once

#include "lod/region.hpp"

namespace terrane {

/// Voxels are drawn out to this many metres at most; the far view draws the rest.
inline constexpr int voxelDistance = 256;

/// Returns the distance, in cell widths, at which a cell shrinks to `cellPixels` on screen. A cap bounds memory.
double detailFor(double cellPixels, double pictureHeight, double fieldOfView);
inline constexpr int referenceCellPixels = 4;
/// Returns the detail for `referenceCellPixels` at 1080p and 70 degrees.
double referenceDetail();

/// Lists the regions that a view needs. Each level extends to where the next coarser one is fine enough. Coarse levels
/// also lie under fine ones, to be shown first and as a fallback.
struct LodPlan {
    glm::dvec2 centre{};
    /// This is the camera's height above the top of the world.
    double altitude = 0;
    double distance = 0, detail = 0;
    double voxelReach = voxelDistance;

    /// `margin` multiplies every distance limit, for deciding which loaded regions to keep.
    bool needs(RegionPos region, double margin = 1) const;
    /// Returns the regions, coarse before fine and near before far.
    std::vector<RegionPos> regions() const;

private:
    int topLevel() const;
    double reachOf(int level) const;
};

} // namespace terrane
