#pragma once

#include "render/camera.hpp"
#include "render/mesh_pool.hpp"

namespace terrane {

/// What one frame draws, and in what order.
struct DrawList {
    /// No one projection resolves both 0.1 m and 65 km, and Qt RHI has no reversed depth on OpenGL. So the view is cut
    /// into slices by depth. Each has its own projection and its own part of the depth buffer's range.
    static constexpr int sliceCount = 3;

    /// A mesh within one slice. One that crosses a cut is an item on both sides.
    struct Item {
        const MeshPool::Entry* entry;
        int slice;
        /// Its lowest corner, from the camera.
        glm::dvec3 corner;
        double centreDistance;
    };

    struct Draw {
        /// Into `items`.
        std::uint32_t item;
        std::uint32_t firstQuad, quadCount;
    };

    /// Near to far.
    std::vector<Item> items;
    /// Near to far, except that blended quads go far to near.
    std::vector<Draw> opaque, cutout, blended;
    /// The depths at which slices start and end.
    std::array<double, sliceCount + 1> cuts{};
    std::size_t meshCount = 0;

    /// Leaves out meshes outside the view or behind a finer level, and the faces that look away from the camera.
    void build(const MeshPool& pool, const Camera& camera, double aspect, double distance);

private:
    void findItems(const MeshPool& pool, const Camera& camera, double aspect, double distance);
};

} // namespace terrane
