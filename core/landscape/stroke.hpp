#pragma once

#include "landscape/area.hpp"
#include "landscape/brush.hpp"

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
    /// This is a biome's id or a block state.
    std::string paint{};
    /// Smoothing flattens toward these rows of heights, which are centred on the start of the path.
    std::vector<std::int16_t> heightGrid{};

    bool operator==(const LandStroke&) const = default;
    Area bounds() const;
    Result<> validate() const;
};

} // namespace terrane
