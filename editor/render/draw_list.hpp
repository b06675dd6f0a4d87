#pragma once

#include "render/draws.hpp"
#include "render/occlusion.hpp"
#include "render/scene.hpp"

namespace terrane {

/// Lists what the camera sees, in drawing order. It omits back faces, and meshes that are outside the view, buried,
/// behind hills, or replaced by another level of detail.
struct DrawList {
    /// No single projection resolves both 0.1 m and 65 km, and Qt RHI has no reversed depth on OpenGL. So the view is
    /// cut into depth slices, each with its own projection and its own part of the depth buffer's range.
    static constexpr int sliceCount = 3;
    /// This share of a slice's depths lies inside the previous slice, so that no crack opens between them. What is
    /// blended leaves that share out, or it would be blended twice. frame.glsl has the same number.
    static constexpr float sliceOverlap = 0.002f;

    struct View {
        Camera camera;
        double aspect, distance;
        /// One pixel spans this angle.
        double pixelAngle;
        /// The near plane has this clip depth, which is -1 or 0.
        double nearClip;
        double plantsSinkAt;
        /// The target shows this part of the picture, which runs from -1 to 1 rightward and up.
        glm::dvec2 low{-1}, high{1};

        static View of(const Scene& scene, glm::ivec2 target, double nearClip);
    };

    /// Appends to `items`, near to far. A mesh that crosses a cut gets an item in both slices.
    DrawList(const SceneMeshes& meshes, const Occlusion& occlusion, const View& view, std::vector<DrawItem>& items);

    /// Draws go near to far, but blended ones far to near. A dissolving mesh counts as cut-out.
    Draws opaque, farOpaque, cutout, blended;
    /// This far land has so little haze that it may be shaded at its corners alone.
    Draws farClear;
    /// Says whether some of `opaque` lies where the view fades away.
    bool voxelsFade = false;
    /// This land may fade away in front of clouds.
    Draws clouded;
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
        float floor;
    };

    void add(const PooledMesh& mesh, const PooledMesh::Part& part, std::size_t item, const View& view);
    std::vector<VisiblePart> findVisible(const SceneMeshes& meshes, const Occlusion& occlusion, const View& view);
};

} // namespace terrane
