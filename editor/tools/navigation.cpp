#include "tools/navigation.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

namespace terrane {

CameraDrag::CameraDrag(Kind kind, const Pointer& pressed, glm::dvec3 pivot)
    : kind_(kind), pivot_(pivot), at_(pressed.at), metresPerPixel_(pressed.metresPerPixelAt(pivot))
{
}

void CameraDrag::moveTo(glm::dvec2 at, Camera& camera)
{
    const glm::dvec2 drag = at - std::exchange(at_, at);
    travelled_ += glm::length(drag);
    glm::dvec3 local = camera.localOf(pivot_);
    if (kind_ == Kind::Pan) {
        local += glm::dvec3(drag.x, -drag.y, 0) * metresPerPixel_;
    } else {
        camera.yaw = glm::mod(camera.yaw + drag.x * degreesPerPixel, 360.0);
        camera.pitch = std::clamp(camera.pitch - drag.y * degreesPerPixel, -90.0, 90.0);
    }
    if (kind_ != Kind::Look)
        camera.position = Camera::clampToWorld(pivot_ - camera.right() * local.x - camera.up() * local.y -
                                               camera.forward() * local.z);
}

void zoomToward(Camera& camera, glm::dvec3 target, double wheelSteps)
{
    constexpr double nearest = 1.5;
    const double distance = glm::distance(camera.position, target);
    if (distance == 0)
        return;
    const double wanted = std::max(distance * std::pow(0.82, wheelSteps), std::min(distance, nearest));
    camera.position = Camera::clampToWorld(target + (camera.position - target) * (wanted / distance));
}

Camera framing(Camera camera, const Box& box, double aspect)
{
    const glm::dvec2 extent = camera.halfExtent(aspect);
    const double radius = glm::length(glm::dvec3(box.size())) / 2 + 1;
    camera.position = Camera::clampToWorld(box.centre() - camera.forward() * radius /
                                                              std::sin(std::atan(std::min(extent.x, extent.y))));
    return camera;
}

} // namespace terrane
