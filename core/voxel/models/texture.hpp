#pragma once

#include "formats/images/png.hpp"
#include "voxel/block_look.hpp"

#include <glm/common.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

namespace terrane {

glm::vec3 toLinear(Colour colour);
/// Clamps each channel.
Colour fromLinear(glm::vec3 light);

/// A picture with its mipmaps, which tiles.
class Texture {
public:
    /// A larger picture is halved until it fits.
    static constexpr int maxSide = 1024;

    enum class Alpha : std::uint8_t {
        Opaque,
        /// Each texel is either opaque or clear.
        Holes,
        Translucent,
        /// The texture is opaque, and its alpha says how much of a block's tint each texel takes.
        TintShare,
    };

    explicit Texture(ColourPicture picture, bool alphaIsTintShare = false);

    glm::ivec2 size() const { return size_; }
    Alpha alpha() const { return alpha_; }
    bool isOpaque() const { return alpha_ == Alpha::Opaque || alpha_ == Alpha::TintShare; }
    /// The first level repeats the picture up to sides that are powers of two. The last has a side of 1.
    std::span<const ColourPicture> levels() const { return levels_; }
    /// Returns the nearest texel as 0xAARRGGBB. The picture runs from 0 to 1, rightward and down.
    std::uint32_t at(glm::vec2 place, int level = 0) const
    {
        const glm::ivec2 texel = glm::min(glm::ivec2(glm::fract(place) * glm::vec2(size_)), size_ - 1) >> level;
        return levels_[level].pixels[texel.y * levels_[level].width + texel.x];
    }

private:
    glm::ivec2 size_{};
    Alpha alpha_ = Alpha::Opaque;
    std::vector<ColourPicture> levels_;
};

} // namespace terrane
