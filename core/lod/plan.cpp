#include "lod/plan.hpp"

#include <glm/trigonometric.hpp>

namespace terrane {

double detailFor(double cellPixels, double pictureHeight, double fieldOfView)
{
    return std::clamp(pictureHeight / 2 / std::tan(glm::radians(fieldOfView) / 2) / cellPixels, 16.0, 512.0);
}

double referenceDetail()
{
    return detailFor(referenceCellPixels, 1080, 70);
}

int LodPlan::topLevel() const
{
    int level = 0;
    while (level < coarsestLevel && (regionSide << level < distance || detail * (2 << level) < distance))
        ++level;
    return level;
}

/// Returns the horizontal distance out to which a level is needed.
double LodPlan::reachOf(int level) const
{
    if (level == topLevel())
        return distance;
    // One-metre cells surround the voxels, so that the two meet at the same heights.
    const double ring = voxelReach + 2 * chunkSide;
    const double straight = detail * (2 << level);
    return std::min(std::max(std::sqrt(std::max(straight * straight - altitude * altitude, 0.0)), ring), distance);
}

bool LodPlan::needs(RegionPos region, double margin) const
{
    return distance > voxelDistance && region.level <= topLevel() &&
           region.distanceTo(centre) < margin * reachOf(region.level);
}

std::vector<RegionPos> LodPlan::regions() const
{
    std::vector<RegionPos> result;
    for (int level = topLevel(); level >= 0 && distance > voxelDistance; --level) {
        const double reach = reachOf(level);
        const auto regionAt = [&](glm::dvec2 place) {
            return glm::ivec2(
                glm::floor(glm::clamp(place, -1.0 * worldReach, 1.0 * worldReach) / (1.0 * (regionSide << level))));
        };
        const glm::ivec2 low = regionAt(centre - reach);
        const glm::ivec2 high = regionAt(centre + reach);
        const auto first = std::ssize(result);
        for (int z = low.y; z <= high.y; ++z)
            for (int x = low.x; x <= high.x; ++x)
                if (const RegionPos region{level, x, z}; region.distanceTo(centre) < reach)
                    result.push_back(region);
        std::ranges::stable_sort(result.begin() + first, result.end(), {},
                                 [&](RegionPos region) { return region.distanceTo(centre); });
    }
    return result;
}

} // namespace terrane
