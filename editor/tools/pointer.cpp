#include "tools/pointer.hpp"

namespace terrane {

std::optional<glm::dvec2> Pointer::pixelOf(glm::dvec3 point) const
{
    const glm::dvec3 local = camera.localOf(point);
    if (local.z <= 0)
        return std::nullopt;
    return (glm::dvec2(local.x, -local.y) / (local.z * camera.halfExtent(aspect())) + 1.0) * viewSize / 2.0;
}

double Pointer::metresPerPixelAt(glm::dvec3 point) const
{
    return std::abs(camera.localOf(point).z) * 2 * camera.halfExtent(1).y / viewSize.y;
}

std::optional<glm::ivec3> Pointer::voxelAtLevel(int y) const
{
    const Ray line = ray();
    const double along = (y - line.origin.y) / line.direction.y;
    if (std::isnan(along) || along < 0 || along > distance)
        return std::nullopt;
    const glm::dvec3 point = glm::floor(line.origin + line.direction * along);
    return glm::ivec3(point.x, y, point.z);
}

} // namespace terrane
