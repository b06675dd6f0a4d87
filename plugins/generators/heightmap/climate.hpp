#pragma once

#include "common/dressing/site.hpp"
#include "common/following.hpp"
#include "topography.hpp"

namespace heightmap {

/// Turns the file's heights into sites by adding a climate like that of `terrain`.
class Climate {
public:
    explicit Climate(const terrane::sdk::Setup& setup);

    /// `guides` is empty, or has a guide for each place.
    std::vector<common::Site> survey(const Topography& land, std::span<const double> x, std::span<const double> z,
                                     std::span<const common::SlopedGuide> guides) const;

private:
    common::SiteNoise noise_;
    float warmth_, moisture_, snowLine_;
};

} // namespace heightmap
