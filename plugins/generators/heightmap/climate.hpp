#pragma once

#include "common/dressing/site.hpp"
#include "common/following.hpp"
#include "topography.hpp"

namespace heightmap {

/// Gives the file's bare heights the climate that `terrain` has of its own, and so makes sites of them.
class Climate {
public:
    explicit Climate(const terrane::sdk::Setup& setup);

    /// `guides` are empty, or one for each place.
    std::vector<common::Site> survey(const Topography& land, std::span<const double> x, std::span<const double> z,
                                     std::span<const common::SlopedGuide> guides) const;

private:
    common::SiteNoise noise_;
    float warmth_, moisture_, snowLine_;
};

} // namespace heightmap
