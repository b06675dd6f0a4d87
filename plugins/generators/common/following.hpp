#pragma once

#include "common/woods.hpp"

namespace common {

/// Guides are needed this far beyond a tile, for nearby trees and for slopes.
inline constexpr int guideReachWithTrees = 16;

/// Holds a guide, with heights relative to some level, and its derivatives along x and z.
struct SlopedGuide {
    terrane::sdk::Guide guide;
    float keepPerX, keepPerZ, liftPerX, liftPerZ;

    float height(float generated) const { return guide.keep * generated + guide.lift; }
    /// The direction of the generated slope is unknown, so the two slopes count as perpendicular.
    float steepness(float generatedHeight, float generatedSteepness) const;
};

/// Returns a guide for each place, or none if the landscape does not touch the tile.
std::vector<SlopedGuide> guidesAt(const terrane::sdk::Tile& tile, const Places& places, int level);

} // namespace common
