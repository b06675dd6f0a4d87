#pragma once

#include "landscape/area.hpp"

#include <string>

namespace terrane {

/// Describes how a stroke acts on the land. Worlds store brushes, so a kind's behaviour must never change.
struct LandBrush {
    static constexpr int minRadius = 4;
    static constexpr int maxRadius = 4096;
    static constexpr int maxRise = HeightRange::highest - HeightRange::lowest;

    enum class Kind : std::uint8_t { Raise, Flatten, Smooth, Biome, Surface, Trees, Erase };

    Kind kind = Kind::Raise;
    /// These are percentages. The falloff is the part of the radius over which the brush fades.
    std::uint8_t strength = 100, falloff = 100, roughness = 0;
    float radius = minRadius;
    /// This is the metres to raise by, the y to flatten to, or the tree density from -1 (none) to 1 (a dense wood).
    float amount = 0;

    static constexpr LandBrush defaultsFor(Kind kind)
    {
        if (kind == Kind::Raise)
            return {kind, 100, 100, 50};
        return kind == Kind::Smooth ? LandBrush{kind, 100, 60, 0} : LandBrush{kind, 100, 40, 30};
    }

    bool operator==(const LandBrush&) const = default;
};

/// Holds one sweep of a brush. It affects each column once, by its distance from the nearest part of the path.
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
    /// This is a biome's id or a block state.
    std::string paint{};
    /// Smoothing flattens toward these rows of heights, which are centred on the start of the path.
    std::vector<std::int16_t> heightGrid{};

    bool operator==(const LandStroke&) const = default;
    Area bounds() const;
    Result<> validate() const;
};

} // namespace terrane
