#pragma once

#include "render/draws.hpp"
#include "render/occlusion.hpp"

namespace terrane {

/// What the camera sees, in the order that it is drawn. It leaves out meshes outside the view, buried, or behind
/// another level, and the faces that look away.
struct DrawList {
    /// No one projection resolves both 0.1 m and 65 km, and Qt RHI has no reversed depth on OpenGL. So the view is cut
    /// into slices by depth. Each has its own projection and its own part of the depth buffer's range.
    static constexpr int sliceCount = 3;

    struct View {
        Camera camera;
        double aspect, distance;
        /// That a pixel spans.
        double pixelAngle;
        /// The clip depth of a near plane: -1 or 0.
        double nearClip;
    };

    /// Adds to `items`, near to far. A mesh that crosses a cut is an item on both sides.
    DrawList(const Stage& stage, const Occlusion& occlusion, const View& view, std::vector<DrawItem>& items);

    /// Near to far, except that blended quads go far to near. What is dissolving counts as cut out.
    Draws opaque, cutout, blended;
    /// The depths at which slices start and end.
    std::array<double, sliceCount + 1> cuts{};
    std::size_t meshCount = 0;
    /// What would be drawn if only the frustum left anything out.
    std::size_t quadsInView = 0;

private:
    struct Sighting {
        int slice;
        double distance;
        const PooledMesh* mesh;
        const PooledMesh::Part* part;
    };

    void add(const PooledMesh::Part& part, std::size_t item, const View& view);
    std::vector<Sighting> sight(const Stage& stage, const Occlusion& occlusion, const View& view);
};

} // namespace terrane
