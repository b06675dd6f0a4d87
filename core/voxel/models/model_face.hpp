#pragma once

#include "voxel/face.hpp"
#include "voxel/models/texture.hpp"

#include <glm/mat4x4.hpp>

namespace terrane {

/// A flat, textured parallelogram of a block's model. Places are in blocks, from the voxel's lowest corner.
struct ModelFace {
    /// Seen from the front, `corner` is the top left one, and the edges from it lead right and down.
    glm::vec3 corner{}, right{}, down{};
    /// These say the same in the texture, which runs from 0 to 1.
    glm::vec2 uv{}, uvRight{1, 0}, uvDown{0, 1};
    const Texture* texture = nullptr;
    /// An opaque neighbour on this side hides the face.
    std::optional<Face> cullFace{};
    /// Unless 0, this replaces the block's colour, and the face does not glow with the block.
    Colour colour = 0;
    /// Says whether the block's colour and tint multiply the texture.
    bool isTinted = false;
    /// A face that is not shaded is lit as level ground is.
    bool isShaded = true;
    /// Says whether the face takes corner occlusion and smooth light.
    bool isSmooth = true;
    bool glows = false;

    /// Returns a side of a box, with the texture lying upright and as on a whole block.
    static ModelFace ofBox(glm::vec3 low, glm::vec3 high, Face side);
    /// Returns where a point lies in the texture of a whole block's side.
    static glm::vec2 uvOn(Face side, glm::vec3 point);
    /// Reverses `uvOn`, for points on that side of a whole block.
    static glm::vec3 pointOn(Face side, glm::vec2 uv);

    glm::vec3 normal() const;
    float area() const;
    /// Corners are numbered as a quad's: the first bit leads down, and the second right.
    glm::vec3 cornerAt(int number) const
    {
        return corner + static_cast<float>(number & 1) * down + static_cast<float>(number >> 1) * right;
    }
    /// Returns the texture's place at a point in the face's plane.
    glm::vec2 uvAt(glm::vec3 point) const;
    /// Returns the side of a whole block that the face covers exactly, if any.
    std::optional<Face> coveredSide() const;
    /// Moves the face, but not its cull face.
    void transform(const glm::mat4& matrix);
};

/// The faces of one model as it is turned, which many states may share.
using ModelPart = std::vector<ModelFace>;

} // namespace terrane
