#pragma once

#include "common/following.hpp"
#include "geology.hpp"

#include <terrane/regions.hpp>

namespace eroded {

/// Describes one column.
struct Spot {
    /// Both are in metres above sea level. `water` is below `height` on dry land.
    float height, water;
    float steepness, wetness;
    /// Altitude is the height as a fraction of the highest peaks.
    float altitude;
    /// Counts the metres from the sea or a channel, and is negative in the water.
    float inland;
    /// These noises shape the edges of woods and smaller features.
    float woods, detail;
    terrane::sdk::Guide painted{1, 0, 0, TERRANE_NO_BIOME, 0};
};

/// Samples the eroded regions, and adds the detail that is finer than their grid.
class Land {
public:
    Land(const terrane::sdk::Setup& setup, int seaLevel);

    /// `tile` may be null. A sketch is much quicker, but has no rivers or lakes, and its heights are only close.
    std::vector<Spot> survey(std::vector<double> x, std::vector<double> z, const terrane::sdk::Tile* tile,
                             bool sketches = false) const;
    float height() const { return geology_.height(); }
    /// Applies a guide. Rivers and lakes move with their beds, and the sea stays.
    void steer(Spot& spot, const common::SlopedGuide& sloped) const;
    /// Finds high open ground near the origin that faces higher ground.
    TerraneSpawn viewpoint() const;

private:
    Geology geology_;
    /// The cache is enough for a view of 16 km, at about half a megabyte for each region.
    terrane::sdk::Regions<Massif> massifs_{256};
    /// These are enough for 65 km, and a sixteenth of the size.
    terrane::sdk::Regions<Massif> sketches_{1536};
    terrane::sdk::Noise gullies_, woods_, detail_;
};

} // namespace eroded
