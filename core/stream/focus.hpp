#pragma once

#include "lod/plan.hpp"

namespace terrane {

struct Focus {
    glm::dvec3 position{};
    /// A unit vector.
    glm::dvec3 forward{0, 0, -1};
    /// How far to show terrain, in metres along the ground.
    double distance = 0;
    /// From `detailFor`.
    double detail = referenceDetail();
    /// Where a far view takes over. A view too short to have one is all voxels.
    double voxelReach = voxelDistance;

    glm::dvec2 onGround() const { return {position.x, position.z}; }

    /// Orders work on a square of ground: large on screen before small, which is coarse before fine and near before
    /// far. What lies straight behind counts as three times as far as what lies straight ahead. A whole
    /// coarse horizon, of about 16 px a cell, comes before anything finer.
    double costOf(glm::dvec2 centre, double size) const
    {
        constexpr double coarseReach = 1.55; // in its own sizes
        const glm::dvec2 offset = glm::clamp(onGround(), centre - size / 2, centre + size / 2) - onGround();
        const double gap = glm::length(offset);
        return (2 * gap - glm::dot(offset, glm::dvec2(forward.x, forward.z)) + 1) / size +
               (gap < coarseReach * size ? 0 : 3 * coarseReach);
    }
};

} // namespace terrane
