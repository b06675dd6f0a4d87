#include "render/camera.hpp"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

namespace terrane {

Camera Camera::above(const Spawn& spawn)
{
    return {.position = glm::dvec3(spawn.voxel) + glm::dvec3(0.5, 16, 0.5), .yaw = spawn.yaw, .pitch = -10};
}

glm::dvec3 Camera::clampToWorld(glm::dvec3 position)
{
    const glm::dvec3 limit(worldReach + 1, maxAltitude, worldReach + 1);
    return glm::clamp(position, -limit, limit);
}

glm::dvec3 Camera::forward() const
{
    const double level = std::cos(glm::radians(pitch));
    return {level * std::sin(glm::radians(yaw)), std::sin(glm::radians(pitch)), -level * std::cos(glm::radians(yaw))};
}

glm::dvec3 Camera::right() const
{
    return {std::cos(glm::radians(yaw)), 0, std::sin(glm::radians(yaw))};
}
glm::dvec3 Camera::up() const
{
    return glm::cross(right(), forward());
}
glm::dvec3 Camera::localOf(glm::dvec3 point) const
{
    point -= position;
    return {glm::dot(point, right()), glm::dot(point, up()), glm::dot(point, forward())};
}
glm::dvec2 Camera::halfExtent(double aspect) const
{
    return glm::dvec2(aspect, 1) * std::tan(glm::radians(fieldOfView) / 2);
}

Ray Camera::rayThrough(glm::dvec2 screen, double aspect) const
{
    const glm::dvec2 offset = (2.0 * screen - 1.0) * halfExtent(aspect);
    return {position, glm::normalize(forward() + right() * offset.x - up() * offset.y)};
}

} // namespace terrane
