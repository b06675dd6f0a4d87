#pragma once

#include "landscape/area.hpp"
#include "landscape/brush.hpp"
#include "landscape/options.hpp"

#include <numbers>
#include <string>

namespace terrane {

/// One stored stroke of a landscape brush. It affects each position once, by its distance from the nearest part of the
/// path.
struct LandStroke {
    static constexpr std::size_t maxSegments = 4096;
    static constexpr int maxSegmentLength = 200'000;
    static constexpr int gridSide = 9;
    static constexpr int gridMiddle = gridSide / 2;
    static constexpr int gridNodesPerRadius = 3;
    static constexpr float gridUnitsPerMetre = 8;

    LandBrush brush;
    /// A dab is one segment of zero length.
    std::vector<Segment> path;
    /// This is a biome's id, a block state or a mix.
    std::string paint{};
    /// Smoothing flattens toward these rows of heights, which are centred on the start of the path.
    std::vector<std::int16_t> heightGrid{};

    /// Holds the mask, the tip and the brush's own settings. A setting of the first two is left out while it is empty.
    Options options{};

    bool operator==(const LandStroke&) const = default;
    /// Returns whether an image gives the stroke its shape, as a square around each dab.
    bool hasImage() const { return brush.type().isStamp || !options.text("tip").empty(); }
    /// Returns how far from its path the stroke acts.
    float reach() const
    {
        return options.values.empty() || !hasImage()
                   ? brush.radius
                   : std::numbers::sqrt2_v<float> * brush.radius + static_cast<float>(options.number("beyond"));
    }
    Area bounds() const;
    Result<> validate() const;
};

/// Lists the settings that a brush's strokes keep in their options.
SettingSpecs optionSpecsOf(const BrushType& type);

/// Parses the paint of a surface stroke.
Result<Mix> surfaceMixOf(std::string_view paint);

} // namespace terrane
