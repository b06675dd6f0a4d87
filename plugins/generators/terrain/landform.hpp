#pragma once

#include "common/dressing/biomes.hpp"
#include "common/following.hpp"
#include "relief.hpp"

namespace terrain {

/// All that is known of one column before its blocks are chosen. Heights are in metres above the sea.
struct Spot : Site {
    /// Water stands up to this height, which is 0 away from rivers and lakes. It is white where it falls.
    float water = 0;
    bool isFalling = false;
    /// Each has a weight from 0 to 1: rock that stands out of the soil, and the rubble under a cliff.
    float outcrop = 0, scree = 0;
    /// Rock shows for this many metres below the ground, where a cliff or a steep slope is beside it.
    float exposed = 0;
    /// A cliff overhangs where there is air between these heights.
    float hollowBottom = 0, hollowTop = -1;
    /// These are as in `Broad`.
    float dunes = 0, dip = 0, fields = 0;
    /// This noise, from -1 to 1, varies from pace to pace.
    float tufts = 0;

    bool isUnderWater() const { return terrane::sdk::floorToInt(height) < terrane::sdk::floorToInt(water); }
    /// `dither` is as for `biomeAt`.
    Biome biome(float dither) const;
    bool isRock() const { return outcrop > 0.3f || (steepness + 0.35f * detail > 0.98f && dunes < 0.3f); }
};

/// Maps places to spots, as a pure function.
class Landform {
public:
    /// A tile may ask for places this far beyond its columns.
    static constexpr int margin = 16;

    explicit Landform(const terrane::sdk::Setup& setup);

    int seaLevel() const { return relief_.uplands().seaLevel; }

    /// The places are a tile's columns, and then any others within the margin.
    std::vector<Spot> survey(const terrane::sdk::Tile& tile, const Places& places) const;
    /// The places must be nodes of the lattice.
    std::vector<Spot> survey(const std::vector<double>& x, const std::vector<double>& z) const;

    /// Moves a spot's ground, and with it whatever follows from the ground.
    void steer(Spot& spot, const SlopedGuide& sloped) const;

private:
    std::vector<float> detailAt(std::span<const double> x, std::span<const double> z) const;

    Relief relief_;
    float perPeak_;
    terrane::sdk::Noise detail_, rocks_, tufts_;
};

} // namespace terrain
