#pragma once

#include <glm/vec3.hpp>

namespace terrane {

/// Describes the sky and its light at one time of day. Colours are linear.
struct Daylight {
    glm::vec3 toSun;
    /// Points at the sun, or at night at the moon opposite, and never below the horizon.
    glm::vec3 toLight;
    glm::vec3 direct, ambient, zenith, horizon;
    /// The glow is added to the sky around the sun.
    glm::vec3 glow;
    /// Runs from 0 by day to 1 at night.
    float night;
    /// Runs from 0 to 1, which it reaches at sunrise.
    float mist;

    static Daylight at(double hour);
};

} // namespace terrane
