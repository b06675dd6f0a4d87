#pragma once

#include "common/following.hpp"
#include "continents.hpp"

#include <vector>

namespace terrain {

/// The lie of the land and the climate at one place.
struct Site {
    /// Metres above the sea's surface.
    float height;
    /// Roughly the rise per metre. It comes from the shapes themselves, so it is the same at every step.
    float steepness;
    /// As a fraction of the highest peaks.
    float altitude;
    /// As in Continents and Rivers.
    float inland, bank;
    /// From -1 to 1, at sea level.
    float warmth, moisture;
    /// How much of each landscape there is, from 0 to 1.
    float mesa, marsh, cliff;
    /// Noise from -1 to 1, for patches a few metres across and for glades.
    float patch, woods;
    /// From 0 to 1, as the user has moved the ground.
    float moved = 0;
    /// What the user has painted here.
    terrane::sdk::Guide painted{1, 0, 0, TERRANE_NO_BIOME, 0};
};

/// A pure function from places to sites.
class Landform {
public:
    explicit Landform(const terrane::sdk::Setup& setup);

    int seaLevel() const { return seaLevel_; }
    int groundAt(const Site& site) const;

    /// Time and memory also grow with the area that the places span.
    std::vector<Site> survey(std::vector<double> x, std::vector<double> z) const;

    /// Moves a site's ground, and with it whatever follows from the ground.
    void steer(Site& site, const SlopedGuide& sloped) const;

    struct Fields;

private:
    void sample(std::span<const double> x, std::span<const double> z, Fields& fields) const;

    Continents continents_;
    std::uint64_t riverSeed_;
    int seaLevel_, minY_, maxY_;
    float relief_, perPeak_, warmthShift_;
    terrane::sdk::Noise bend_, meander_, peaks_, hills_, ruggedness_, gullies_, warmth_, moisture_, patch_, woods_;
};

} // namespace terrain
