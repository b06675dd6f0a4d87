#pragma once

#include "render/camera.hpp"

namespace terrane {

/// A press and a release that are fewer pixels apart than this make a click.
inline constexpr double clickTolerance = 6;

/// The state of the mouse, the modifier keys and the view, as a tool sees it.
struct Pointer {
    Camera camera;
    /// Both are in logical pixels, from the top left.
    glm::dvec2 at{}, viewSize{1, 1};
    /// The pointer is over the 3D view, so `at` gives a ray.
    bool inView = true;
    /// How far the view shows terrain.
    double distance = defaultViewDistance;
    /// The view has finished loading, and shows nothing to build on.
    bool overNothing = false;
    bool shift = false, control = false;

    /// The x and z under the pointer while it is over the map. `at` is then in the map's pixels.
    std::optional<glm::dvec2> onMap{};
    double metresPerMapPixel = 1;

    bool operator==(const Pointer&) const = default;
    double aspect() const { return viewSize.x / viewSize.y; }
    Ray ray() const { return camera.rayThrough(at / viewSize, aspect()); }
    /// Returns nothing for a point behind the camera.
    std::optional<glm::dvec2> pixelOf(glm::dvec3 point) const;
    double metresPerPixelAt(glm::dvec3 point) const;
    /// Returns the voxel whose floor the ray crosses at height `y`, if that is within the view's distance.
    std::optional<glm::ivec3> voxelAtLevel(int y) const;
};

} // namespace terrane
