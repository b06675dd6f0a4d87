#pragma once

#include "stream/terrain_view.hpp"
#include "tools/flight.hpp"

namespace terrane {

/// Carries the camera as a Minecraft player's eyes: under gravity, and stopped by blocks.
class Walker {
public:
    static constexpr double eyeHeight = 1.62;
    /// Speeds are in metres a second.
    static constexpr double walkingSpeed = 4.317, runningSpeed = 5.612;

    /// Moves the camera as the held keys say. A camera that something else has moved is first set on the ground below
    /// it. Nothing moves where the land has not loaded. Returns false if there is no ground to stand on.
    bool advance(Camera& camera, const TerrainView& terrain, const Flight& keys, bool runs, double seconds);
    /// Returns whether the camera goes on moving with no key held.
    bool isInMotion() const { return isInMotion_; }

private:
    class Surroundings;

    bool land(const Surroundings& around);
    /// `rising` is 1 to jump or climb, and -1 to dive.
    void step(const Surroundings& around, glm::dvec3 velocity, double rising, double seconds);

    glm::dvec3 feet_{};
    /// The place where the last call left the camera.
    std::optional<glm::dvec3> eye_;
    double climb_ = 0;
    bool isOnGround_ = false, isInMotion_ = false;
};

} // namespace terrane
