#pragma once

#include "render/camera.hpp"
#include "render/mesh_pool.hpp"

namespace terrane {

/// What one frame draws, and in what order.
struct DrawList {
    struct Draw {
        /// Into `chunks`.
        std::uint32_t chunk;
        std::uint32_t firstQuad, quadCount;
    };

    struct Visible {
        const MeshPool::Entry* entry;
        /// Its lowest corner, from the camera.
        glm::dvec3 corner;
        double centreDistance;
    };

    /// Near to far.
    std::vector<Visible> chunks;
    /// Near to far, except that blended quads go far to near.
    std::vector<Draw> opaque, cutout, blended;
    /// Bounds on the distance to anything drawn.
    double nearest = 0, furthest = 0;

    /// Leaves out chunks outside the view, and the faces of each chunk that look away from the camera.
    void build(const MeshPool& pool, const Camera& camera, double aspect, double distance);
};

} // namespace terrane
