#pragma once

#include "common/woods.hpp"

namespace common {

/// Covers the seedlings near a tile, and the step that slopes are measured over.
inline constexpr int guideReachWithTrees = 16;

/// A guide, in terms of heights above some level, with how it changes along the ground.
struct SlopedGuide {
    terrane::sdk::Guide guide;
    float keepPerX, keepPerZ, liftPerX, liftPerZ;

    float height(float generated) const { return guide.keep * generated + guide.lift; }
    /// The way that the generated land slopes is not known, so the two slopes count as crossing.
    float steepness(float generatedHeight, float generatedSteepness) const;
};

/// One for each place, or none if the landscape leaves the tile alone.
std::vector<SlopedGuide> guidesAt(const terrane::sdk::Tile& tile, const Places& places, int level);

} // namespace common
