#include "landscape/stroke.hpp"

#include "voxel/block.hpp"

#include <algorithm>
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
    requireBetween("radius", brush.radius, brush.type().minRadius, brush.type().maxRadius);
    requireBetween("strength", brush.strength, 1, 100);
    requireBetween("falloff", brush.falloff, 0, 100);
    requireBetween("roughness", brush.roughness, 0, 100);
    if (brush.type().amount == BrushType::Amount::Metres)
        requireBetween("rise", brush.amount, -LandBrush::maxRise, LandBrush::maxRise);
    else if (brush.type().amount == BrushType::Amount::Level)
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

const BrushType& LandBrush::type() const
{
    const auto* const found = std::ranges::find(brushTypes, typeNumber, &BrushType::number);
    precondition(found != brushTypes.end());
    return **found;
}

Area LandStroke::bounds() const
{
    Area area = path.front().bounds();
    for (const Segment& segment : path)
        area = area.joinedWith(segment.bounds());
    return area.grownBy(static_cast<int>(reach()) + 1);
}

SettingSpecs optionSpecsOf(const BrushType& type)
{
    SettingSpecs specs = type.settings();
    const bool takesTip = !type.isStamp && !type.usesHeightGrid;
    if (takesTip)
        specs.push_back(
            SettingSpec::text(SettingType::Image, "tip", "Tip", "",
                              "An image that takes the place of the round falloff; white is full strength"));
    if (takesTip || type.isStamp)
        specs.push_back(SettingSpec::number("rotate", "Turn", 0, -360, 360, "Turns its image clockwise, in degrees"));
    specs.push_back(maskSetting());
    return specs;
}

/// A single state is parsed as format 1 did, which knew no mixes.
Result<Mix> surfaceMixOf(std::string_view paint)
{
    if (const Result<Block> block = Block::parse(paint))
        return Mix(*block);
    return Mix::parse(paint, anyBlock);
}

Result<> LandStroke::validate() const
{
    return attempt([&] {
        validateBrush(brush);
        validatePath(path);
        if (heightGrid.size() != (brush.type().usesHeightGrid ? gridSide * gridSide : 0))
            throwError(ErrorCode::Invalid,
                       "a stroke has a grid of heights only for smoothing, and then one of {0} x {0}", gridSide);
        if (brush.type().paint == BrushType::Paint::Biome && paint.empty())
            throwError(ErrorCode::Invalid, "a stroke that paints a biome must name it");
        if (brush.type().paint == BrushType::Paint::Block && valueOrThrow(surfaceMixOf(paint)).isAir())
            throwError(ErrorCode::Invalid, "the surface cannot be painted with air; lower the land instead");
    });
}

} // namespace terrane
