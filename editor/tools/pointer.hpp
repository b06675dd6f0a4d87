#pragma once

#include "render/camera.hpp"

namespace terrane {

/// All that a tool is told of the mouse, the keys and the view.
struct Pointer {
    Camera camera;
    /// In logical pixels, from the top left.
    glm::dvec2 at{}, viewSize{1, 1};
    /// Otherwise `at` means nothing.
    bool inView = true;
    /// How far the view shows terrain.
    double distance = defaultViewDistance;
    /// The view is complete, and has nothing in it to build on.
    bool overNothing = false;
    bool shift = false, control = false;

    /// The x and z under it, if it is over the map instead. `at` is then in the map's pixels.
    std::optional<glm::dvec2> onMap{};

    bool operator==(const Pointer&) const = default;
    double aspect() const { return viewSize.x / viewSize.y; }
    Ray ray() const { return camera.rayThrough(at / viewSize, aspect()); }
    /// Nothing for a point behind the camera.
    std::optional<glm::dvec2> pixelOf(glm::dvec3 point) const;
    double metresPerPixelAt(glm::dvec3 point) const;
    /// The voxel where the ray crosses the floor of that height, if it does within the view.
    std::optional<glm::ivec3> voxelAtLevel(int y) const;
};

} // namespace terrane
