#pragma once

#include "generate/generator.hpp"

#include "voxel/raycast.hpp"

namespace terrane {

inline constexpr int defaultViewDistance = 16'384;
inline constexpr int minViewDistance = 32;
inline constexpr int maxViewDistance = 65'536;

struct Camera {
    static constexpr double maxAltitude = 100'000;

    glm::dvec3 position{};
    /// Angles are in degrees. Yaw 0 is north and 90 east; a negative pitch looks down.
    double yaw = 0, pitch = 0;
    /// The field of view is vertical.
    double fieldOfView = 70;

    bool operator==(const Camera&) const = default;

    /// Returns a camera above the trees, looking slightly down.
    static Camera above(const Spawn& spawn);
    static glm::dvec3 clampToWorld(glm::dvec3 position);

    glm::dvec3 forward() const;
    glm::dvec3 right() const;
    glm::dvec3 up() const;
    /// Returns how far right, up and ahead of the camera a point lies.
    glm::dvec3 localOf(glm::dvec3 point) const;
    /// Returns half the picture's width and height, one metre ahead.
    glm::dvec2 halfExtent(double aspect) const;
    /// `screen` runs from (0, 0) at the top left to (1, 1).
    Ray rayThrough(glm::dvec2 screen, double aspect) const;
};

} // namespace terrane
