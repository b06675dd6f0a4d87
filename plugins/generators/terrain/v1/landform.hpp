#pragma once

#include "common/dressing/site.hpp"
#include "common/following.hpp"
#include "terrain/continents.hpp"

#include <vector>

namespace terrain::v1 {

/// Maps places to sites, as a pure function.
class Landform {
public:
    explicit Landform(const terrane::sdk::Setup& setup);

    int seaLevel() const { return seaLevel_; }

    /// Time and memory also grow with the area that the places span.
    std::vector<Site> survey(std::vector<double> x, std::vector<double> z) const;

    /// Moves a site's ground, and with it whatever follows from the ground.
    void steer(Site& site, const SlopedGuide& sloped) const;

    struct Fields;

private:
    void sample(std::span<const double> x, std::span<const double> z, Fields& fields) const;

    Continents continents_;
    std::uint64_t riverSeed_;
    int seaLevel_, maxY_;
    float relief_, perPeak_, warmthShift_;
    terrane::sdk::Noise bend_, meander_, peaks_, hills_, ruggedness_, gullies_;
    SiteNoise siteNoise_;
};

} // namespace terrain::v1
