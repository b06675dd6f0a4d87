#include "landscape/stroke.hpp"

#include "voxel/block.hpp"

#include <cmath>
#include <glm/geometric.hpp>

namespace terrane {
namespace {

void requireBetween(std::string_view what, double value, double lowest, double highest)
{
    if (std::isnan(value) || value < lowest || value > highest)
        throwError(ErrorCode::Invalid, "a stroke's {} must be from {} to {}, not {}", what, lowest, highest, value);
}

void validateBrush(const LandBrush& brush)
{
    requireBetween("radius", brush.radius, LandBrush::minRadius, LandBrush::maxRadius);
    requireBetween("strength", brush.strength, 1, 100);
    requireBetween("falloff", brush.falloff, 0, 100);
    requireBetween("roughness", brush.roughness, 0, 100);
    if (brush.kind == LandBrush::Kind::Raise)
        requireBetween("rise", brush.amount, -LandBrush::maxRise, LandBrush::maxRise);
    else if (brush.kind == LandBrush::Kind::Flatten)
        requireBetween("level", brush.amount, HeightRange::lowest, HeightRange::highest);
    else
        requireBetween("amount", brush.amount, -1, 1);
}

void validatePath(std::span<const Segment> path)
{
    if (path.empty() || path.size() > LandStroke::maxSegments)
        throwError(ErrorCode::Invalid, "a stroke's path has from 1 to {} segments, and this has {}; draw it in parts",
                   LandStroke::maxSegments, path.size());
    for (const Segment& segment : path) {
        for (const int coordinate : {segment.from.x, segment.from.y, segment.to.x, segment.to.y})
            requireBetween("x and z", coordinate, -worldReach, worldReach);
        if (glm::distance(glm::dvec2(segment.from), glm::dvec2(segment.to)) > LandStroke::maxSegmentLength)
            throwError(ErrorCode::TooLarge, "a stroke may run {} km from one point to the next; add points between",
                       LandStroke::maxSegmentLength / 1000);
    }
}

} // namespace

Area LandStroke::bounds() const
{
    Area area = path.front().bounds();
    for (const Segment& segment : path)
        area = area.joinedWith(segment.bounds());
    return area.grownBy(static_cast<int>(brush.radius) + 1);
}

Result<> LandStroke::validate() const
{
    return attempt([&] {
        validateBrush(brush);
        validatePath(path);
        if (heightGrid.size() != (brush.kind == LandBrush::Kind::Smooth ? gridSide * gridSide : 0))
            throwError(ErrorCode::Invalid,
                       "a stroke has a patch of heights only for smoothing, and then one of {0} x {0}", gridSide);
        if (brush.kind == LandBrush::Kind::Biome && paint.empty())
            throwError(ErrorCode::Invalid, "a stroke that paints a biome must name it");
        if (brush.kind == LandBrush::Kind::Surface && valueOrThrow(Block::parse(paint)).isAir())
            throwError(ErrorCode::Invalid, "the surface cannot be painted with air; lower the land instead");
    });
}

} // namespace terrane
