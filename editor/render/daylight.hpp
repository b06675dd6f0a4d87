#pragma once

#include <glm/vec3.hpp>

namespace terrane {

/// The sky and its light at one time of day. Colours are linear.
struct Daylight {
    glm::vec3 toSun;
    /// The sun, or at night the moon opposite. Never below the horizon.
    glm::vec3 toLight;
    glm::vec3 direct, ambient, zenith, horizon;
    /// Added to the sky around the sun.
    glm::vec3 glow;
    /// From 0 by day to 1.
    float night;

    static Daylight at(double hour);
};

} // namespace terrane
