#pragma once

#include "generate/generator.hpp"

#include "voxel/raycast.hpp"

namespace terrane {

inline constexpr int defaultViewDistance = 16'384;
inline constexpr int shortestViewDistance = 32;
inline constexpr int longestViewDistance = 65'536;

struct Camera {
    static constexpr double highestFlight = 100'000;

    glm::dvec3 position{};
    /// Degrees. Yaw 0 is north and 90 east; a negative pitch looks down.
    double yaw = 0, pitch = 0;
    /// Degrees from the bottom of the picture to its top.
    double fieldOfView = 70;

    bool operator==(const Camera&) const = default;

    /// Above the trees, looking a little down.
    static Camera over(const Spawn& spawn);
    /// The nearest place to `position` that a camera may be.
    static glm::dvec3 confined(glm::dvec3 position);

    glm::dvec3 forward() const;
    glm::dvec3 right() const;
    glm::dvec3 up() const;
    /// How far right, up and ahead a point lies.
    glm::dvec3 localOf(glm::dvec3 point) const;
    /// Half the picture's width and height, one metre ahead.
    glm::dvec2 halfExtent(double aspect) const;
    /// `screen` runs from (0, 0) at the top left to (1, 1).
    Ray rayThrough(glm::dvec2 screen, double aspect) const;
};

} // namespace terrane
