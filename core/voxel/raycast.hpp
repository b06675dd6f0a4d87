#pragma once

#include "voxel/column.hpp"

#include <functional>
#include <optional>

namespace terrane {

struct Ray {
    glm::dvec3 origin, direction;
};

struct RayHit {
    glm::ivec3 voxel;
    /// The normal points out of the face that was hit.
    glm::ivec3 normal;
    Block block;
    Form form;

    bool operator==(const RayHit&) const = default;
};

/// Returns null for a column that is not loaded.
using ColumnFinder = std::function<std::shared_ptr<const Column>(ColumnPos)>;

/// Returns the first visible block that a ray enters from outside. A ray that starts in rock or water passes through
/// it, as the view does. `reach` is in multiples of the ray's direction. The ray passes through a hit that `stops`
/// refuses.
std::optional<RayHit> castRay(const Ray& ray, double reach, const ColumnFinder& find, bool throughPlants = false,
                              const std::function<bool(const RayHit&)>& stops = {});

} // namespace terrane
