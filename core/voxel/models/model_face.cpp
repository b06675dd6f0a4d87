#include "voxel/models/model_face.hpp"

#include <glm/geometric.hpp>
#include <glm/vector_relational.hpp>

namespace terrane {
namespace {

/// The directions in which a texture runs on a side of a block.
struct TextureAxes {
    glm::vec3 right, down;
};

TextureAxes textureAxesOf(Face side)
{
    static constexpr std::array<TextureAxes, cubeFaceCount> axes{{{{0, 0, 1}, {0, -1, 0}},
                                                                  {{1, 0, 0}, {0, 0, -1}},
                                                                  {{-1, 0, 0}, {0, -1, 0}},
                                                                  {{0, 0, -1}, {0, -1, 0}},
                                                                  {{1, 0, 0}, {0, 0, 1}},
                                                                  {{1, 0, 0}, {0, -1, 0}}}};
    return axes[static_cast<std::size_t>(side)];
}

} // namespace

ModelFace ModelFace::ofBox(glm::vec3 low, glm::vec3 high, Face side)
{
    const auto [right, down] = textureAxesOf(side);
    const glm::vec3 size = high - low;
    ModelFace face{glm::mix(low, high, glm::max(glm::vec3(stepToward(side)) - right - down, 0.0f)), right * size,
                   down * size};
    face.uv = uvOn(side, face.corner);
    face.uvRight = uvOn(side, face.corner + face.right) - face.uv;
    face.uvDown = uvOn(side, face.corner + face.down) - face.uv;
    return face;
}

glm::vec2 ModelFace::uvOn(Face side, glm::vec3 point)
{
    const auto [right, down] = textureAxesOf(side);
    return glm::vec2(glm::dot(point - 0.5f, right), glm::dot(point - 0.5f, down)) + 0.5f;
}

glm::vec3 ModelFace::pointOn(Face side, glm::vec2 uv)
{
    const auto [right, down] = textureAxesOf(side);
    return 0.5f + 0.5f * glm::vec3(stepToward(side)) + (uv.x - 0.5f) * right + (uv.y - 0.5f) * down;
}

glm::vec3 ModelFace::normal() const
{
    return glm::normalize(glm::cross(down, right));
}

float ModelFace::area() const
{
    return glm::length(glm::cross(down, right));
}

glm::vec2 ModelFace::uvAt(glm::vec3 point) const
{
    const glm::vec3 across = glm::cross(down, right);
    const glm::vec3 scaled = across / glm::dot(across, across);
    return uv + glm::dot(glm::cross(down, point - corner), scaled) * uvRight +
           glm::dot(glm::cross(point - corner, right), scaled) * uvDown;
}

std::optional<Face> ModelFace::coveredSide() const
{
    constexpr float tolerance = 1e-4f;
    const glm::vec3 across = glm::cross(down, right);
    const Face side = faceNearest(across);
    const auto isNear = [](glm::vec3 one, glm::vec3 other) {
        return glm::all(glm::lessThan(glm::abs(one - other), glm::vec3(tolerance)));
    };
    const glm::vec3 normal = stepToward(side);
    const bool covers = isNear(across, normal) && isNear(corner + (right + down - normal) / 2.0f, glm::vec3(0.5f)) &&
                        isNear(glm::abs(right) + glm::abs(down) + glm::abs(normal), glm::vec3(1));
    return covers ? std::optional(side) : std::nullopt;
}

void ModelFace::transform(const glm::mat4& matrix)
{
    corner = matrix * glm::vec4(corner, 1);
    right = glm::mat3(matrix) * right;
    down = glm::mat3(matrix) * down;
}

} // namespace terrane
