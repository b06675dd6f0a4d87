#pragma once

// These serve the brushes whose effect comes from an image or from the land, and so is worked out in the host.

#include "landscape/stroke.hpp"

#include <glm/geometric.hpp>

namespace terrane {

/// What a stroke has read from the land as a whole.
struct ResolvedStroke {
    /// Erosion lowers the ground by this much.
    Field cuts{};
    /// A coast has its top block of water at this y.
    int seaLevel = 0;
};

struct ReliefInput {
    const LandStroke& stroke;
    /// The sites read the land beneath the stroke.
    Sites& sites;
    const ResolvedStroke& resolved;
};

struct Relief {
    /// These multiply the brush's own weights, and start at 1.
    std::vector<float> weights;
    std::vector<float> heights;
    /// The heights are levels for the ground, instead of metres to raise it by.
    bool setsLevel = false;
};

/// Lays a stroke's image on the ground, with its longer side two radii long.
class ImageFrame {
public:
    explicit ImageFrame(const LandStroke& stroke);

    const Image& image() const { return image_; }
    double metresPerPixel() const { return size_.x / image_.size().x; }
    /// Returns the point of the image that lies at an offset from the dab's centre.
    glm::dvec2 pointAt(glm::dvec2 offset) const
    {
        return glm::dvec2(offset.x * turn_.x + offset.y * turn_.y, offset.y * turn_.x - offset.x * turn_.y) / size_ +
               0.5;
    }
    /// Returns the metres from a point to the image's border, which are negative outside.
    double insetOf(glm::dvec2 point) const;
    /// Returns the metres from a point to the image, which are 0 inside.
    double gapTo(glm::dvec2 point) const { return glm::length((point - glm::clamp(point, 0.0, 1.0)) * size_); }
    /// Returns a weight that falls to 0 at the border, over the brush's falloff.
    float fadeAt(glm::dvec2 point) const;

private:
    const Image& image_;
    glm::dvec2 turn_, size_;
    double fadeWidth_;
};

/// Multiplies each weight by the brightest of the tip's dabs there. The dabs lie half a radius apart along the path.
void applyTip(const LandStroke& stroke, const Sites& sites, std::span<float> weights);

/// Returns the step at which a stroke reads all the land beneath it.
int gridStepOf(const LandStroke& stroke);

} // namespace terrane
