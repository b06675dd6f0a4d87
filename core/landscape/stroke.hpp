#pragma once

#include "landscape/area.hpp"

#include <string>

namespace terrane {

/// How a stroke acts on the land along its path. Worlds store these, so what a kind does never changes.
struct LandBrush {
    static constexpr int smallestRadius = 4;
    static constexpr int largestRadius = 4096;
    static constexpr int largestRise = HeightRange::highest - HeightRange::lowest;

    enum class Kind : std::uint8_t { Raise, Flatten, Smooth, Biome, Surface, Trees, Erase };

    Kind kind = Kind::Raise;
    /// In percent. The falloff is the part of the radius over which the brush fades.
    std::uint8_t strength = 100, falloff = 100, roughness = 0;
    float radius = smallestRadius;
    /// Metres to raise by, the y to flatten to, or the trees to go toward: from -1 for none to 1 for a dense wood.
    float amount = 0;

    /// With the falloff and the roughness that suit it.
    static constexpr LandBrush usual(Kind kind)
    {
        if (kind == Kind::Raise)
            return {kind, 100, 100, 50};
        return kind == Kind::Smooth ? LandBrush{kind, 100, 60, 0} : LandBrush{kind, 100, 40, 30};
    }

    bool operator==(const LandBrush&) const = default;
};

/// One sweep of a brush. A column feels it once, by its distance from the nearest part of the path.
struct LandStroke {
    static constexpr std::size_t maxSegments = 4096;
    static constexpr int longestSegment = 200'000;
    static constexpr int patchSide = 9;
    static constexpr int patchMiddle = patchSide / 2;
    static constexpr int patchNodesPerRadius = 3;
    static constexpr float patchUnitsPerMetre = 8;

    LandBrush brush;
    /// A dab is one segment without length.
    std::vector<Segment> path;
    /// A biome's id or a block state.
    std::string paint{};
    /// What smoothing flattens toward: rows of heights, centred on the start of the path.
    std::vector<std::int16_t> patch{};

    bool operator==(const LandStroke&) const = default;
    Area bounds() const;
    Result<> validate() const;
};

} // namespace terrane
