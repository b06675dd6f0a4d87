#include "tools/flight.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

namespace terrane {

void Flight::changeSpeed(double wheelSteps)
{
    speed_ = std::clamp(speed_ * std::pow(1.25, wheelSteps), 1.0, 4000.0);
}

void Flight::advance(Camera& camera, double seconds) const
{
    const glm::dvec3 heading = camera.forward() * axis(FlightDirection::Forward, FlightDirection::Back) +
                               camera.right() * axis(FlightDirection::Right, FlightDirection::Left) +
                               glm::dvec3(0, axis(FlightDirection::Up, FlightDirection::Down), 0);
    if (glm::length(heading) > 1e-6)
        camera.position = Camera::clampToWorld(camera.position + glm::normalize(heading) * speed_ * seconds);
}

} // namespace terrane
