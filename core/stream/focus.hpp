#pragma once

#include "lod/plan.hpp"

#include <glm/geometric.hpp>

namespace terrane {

inline glm::dvec2 centreOf(ColumnPos column)
{
    return (glm::dvec2(column.x, column.z) + 0.5) * double{chunkSide};
}

/// Where the viewer is, and how far and how finely they see.
struct Focus {
    glm::dvec3 position{};
    /// A unit vector.
    glm::dvec3 forward{0, 0, -1};
    /// How far to show terrain, in metres along the ground.
    double distance = 0;
    /// A value that `detailFor` returns.
    double detail = referenceDetail();
    /// The distance at which the far view takes over. A view too short to have one is all voxels.
    double voxelReach = voxelDistance;

    glm::dvec2 onGround() const { return {position.x, position.z}; }

    double costOf(ColumnPos column) const { return costOf(centreOf(column), chunkSide); }
    double costOf(RegionPos region) const { return costOf(region.centre(), region.size()); }

    /// Orders work on a square of ground: large on screen before small, which is coarse before fine and near before
    /// far. What lies straight behind counts as three times as far as what lies straight ahead. Whole coarse horizons,
    /// of about 48 px a cell and then of 16 px, come before anything finer.
    double costOf(glm::dvec2 centre, double size) const
    {
        const glm::dvec2 offset = glm::clamp(onGround(), centre - size / 2, centre + size / 2) - onGround();
        const double gap = glm::length(offset);
        double cost = (2 * gap - glm::dot(offset, glm::dvec2(forward.x, forward.z)) + 1) / size;
        for (const double reach : {0.5, 1.55}) // The unit is the square's own size.
            cost += gap < reach * size ? 0 : 3 * reach;
        return cost;
    }

    /// Whether the two are within 4 m and about 6°, so that work ranked for one need not be ranked again for the other.
    bool ranksLike(const Focus& other) const
    {
        return glm::distance(onGround(), other.onGround()) < 4 && glm::distance(forward, other.forward) < 0.1;
    }
};

} // namespace terrane
