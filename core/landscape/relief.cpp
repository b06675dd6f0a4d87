#include "landscape/relief.hpp"

#include "landscape/exact_math.hpp"

#include <glm/geometric.hpp>

namespace terrane {

ImageFrame::ImageFrame(const LandStroke& stroke)
    : image_(*stroke.options.image()),
      turn_(cosineAndSine(stroke.options.number("rotate"))),
      size_(glm::dvec2(image_.size()) * (2.0 * stroke.brush.radius) /
            static_cast<double>(std::max(image_.size().x, image_.size().y))),
      fadeWidth_(std::max(std::min(size_.x, size_.y) / 2 * stroke.brush.falloff / 100, 1e-6))
{
}

double ImageFrame::insetOf(glm::dvec2 point) const
{
    const glm::dvec2 inset = glm::min(point, 1.0 - point) * size_;
    return std::min(inset.x, inset.y);
}

float ImageFrame::fadeAt(glm::dvec2 point) const
{
    return eased(clampToUnit(static_cast<float>(insetOf(point) / fadeWidth_)));
}

void applyTip(const LandStroke& stroke, const Sites& sites, std::span<float> weights)
{
    const ImageFrame frame(stroke);
    const double spacing = stroke.brush.radius / 2;
    const Area near = sites.bounds().grownBy(static_cast<int>(stroke.reach()) + 1);
    std::vector<glm::dvec2> dabs;
    for (const Segment& segment : stroke.path) {
        const int steps =
            static_cast<int>(std::ceil(glm::distance(glm::dvec2(segment.from), glm::dvec2(segment.to)) / spacing));
        for (int step = 0; step <= steps && segment.bounds().touches(near); ++step)
            if (const glm::dvec2 centre =
                    glm::mix(glm::dvec2(segment.from), glm::dvec2(segment.to), 1.0 * step / std::max(steps, 1));
                near.touches({centre, centre}))
                dabs.push_back(centre);
    }
    for (std::size_t at = 0; at < weights.size(); ++at) {
        float brightest = 0;
        for (const glm::dvec2 centre : dabs)
            brightest = std::max(brightest,
                                 clampToUnit(frame.image().at(frame.pointAt(glm::dvec2(sites.places()[at]) - centre))));
        weights[at] *= brightest;
    }
}

int gridStepOf(const LandStroke& stroke)
{
    constexpr std::size_t maxCells = 120'000;
    int step = 2;
    for (const Area bounds = stroke.bounds(); Lattice::covering(bounds, step).size() > maxCells;)
        step *= 2;
    return step;
}

} // namespace terrane
