#pragma once

#include "render/draws.hpp"
#include "render/occlusion.hpp"

namespace terrane {

/// Lists what the camera sees, in drawing order. It omits back faces, and meshes that are outside the view, buried, or
/// replaced by another level of detail.
struct DrawList {
    /// No single projection resolves both 0.1 m and 65 km, and Qt RHI has no reversed depth on OpenGL. So the view is
    /// cut into depth slices, each with its own projection and its own part of the depth buffer's range.
    static constexpr int sliceCount = 3;

    struct View {
        Camera camera;
        double aspect, distance;
        /// One pixel spans this angle.
        double pixelAngle;
        /// The near plane has this clip depth, which is -1 or 0.
        double nearClip;
    };

    /// Appends to `items`, near to far. A mesh that crosses a cut gets an item in both slices.
    DrawList(const SceneMeshes& meshes, const Occlusion& occlusion, const View& view, std::vector<DrawItem>& items);

    /// Draws go near to far, but blended ones far to near. A dissolving mesh counts as cut-out.
    Draws opaque, farOpaque, cutout, blended;
    /// The slices start and end at these depths.
    std::array<double, sliceCount + 1> cuts{};
    std::size_t meshCount = 0;
    /// Counts the quads that frustum culling alone would leave.
    std::size_t quadsInView = 0;

private:
    struct VisiblePart {
        int slice;
        double distance;
        const PooledMesh* mesh;
        const PooledMesh::Part* part;
    };

    void add(const PooledMesh& mesh, const PooledMesh::Part& part, std::size_t item, const View& view);
    std::vector<VisiblePart> findVisible(const SceneMeshes& meshes, const Occlusion& occlusion, const View& view);
};

} // namespace terrane
