#pragma once

#include <glm/common.hpp>
#include <glm/vec3.hpp>

#include <cstdint>

namespace terrane {

/// Names the direction that a side of a block faces.
enum class Face : std::uint8_t { West, Down, North, East, Up, South };

inline constexpr int cubeFaceCount = 6;
constexpr int axisOf(Face face)
{
    return static_cast<int>(face) % 3;
}
constexpr bool isPositive(Face face)
{
    return static_cast<int>(face) >= 3;
}
constexpr Face oppositeOf(Face face)
{
    return static_cast<Face>((static_cast<int>(face) + 3) % cubeFaceCount);
}

inline glm::ivec3 stepToward(Face face)
{
    const int sign = isPositive(face) ? 1 : -1;
    return {axisOf(face) == 0 ? sign : 0, axisOf(face) == 1 ? sign : 0, axisOf(face) == 2 ? sign : 0};
}

inline Face faceNearest(glm::vec3 direction)
{
    const glm::vec3 size = glm::abs(direction);
    int axis = size.x > size.y ? 0 : 1;
    axis = size.z > size[axis] ? 2 : axis;
    return static_cast<Face>(axis + (direction[axis] > 0 ? 3 : 0));
}

} // namespace terrane
