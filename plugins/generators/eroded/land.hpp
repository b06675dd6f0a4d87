#pragma once

#include "common/following.hpp"
#include "geology.hpp"

#include <terrane/regions.hpp>

namespace eroded {

/// One column.
struct Spot {
    /// Metres above the sea's surface. `water` is below `height` on dry land.
    float height, water;
    float steepness, wetness;
    /// As a fraction of the highest peaks.
    float altitude;
    /// Metres from the sea or a channel; negative in it.
    float inland;
    /// Noise for the edges of woods, and for smaller things.
    float woods, patch;
    /// What the user has painted here.
    terrane::sdk::Guide painted{1, 0, 0, TERRANE_NO_BIOME, 0};
};

/// Samples the eroded regions, and adds the detail that is finer than their grid.
class Land {
public:
    Land(const terrane::sdk::Setup& setup, int seaLevel);

    /// `tile` may be null.
    std::vector<Spot> survey(std::vector<double> x, std::vector<double> z, const terrane::sdk::Tile* tile) const;
    /// Rivers and lakes move with their beds, and the sea stays.
    void steer(Spot& spot, const common::SlopedGuide& sloped) const;
    /// High open ground near the origin, facing higher.
    TerraneSpawn viewpoint() const;

private:
    Geology geology_;
    /// Enough for a view of 16 km, at about half a megabyte each.
    terrane::sdk::Regions<Massif> massifs_{256};
    terrane::sdk::Noise gullies_, woods_, patch_;
};

} // namespace eroded
