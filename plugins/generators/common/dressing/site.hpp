#pragma once

#include "common/curves.hpp"

#include <terrane/setup.hpp>
#include <terrane/tile.hpp>

#include <limits>

namespace common {

/// Describes the terrain and the climate at one place.
struct Site {
    /// The height is in metres above sea level.
    float height;
    /// Steepness is roughly the rise per metre. It is analytic, so it is the same at every step.
    float steepness;
    /// Altitude is the height as a fraction of the highest peaks.
    float altitude;
    /// `inland` is the distance from the coast, where 0.01 is roughly 70 m; `bank` is the metres from a river.
    float inland, bank;
    /// The climate is that at sea level, from -1 to 1.
    float warmth, moisture;
    /// Each landform has a weight from 0 to 1.
    float mesa, marsh, cliff;
    /// These noises run from -1 to 1. `detail` varies over a few metres, and `woods` makes glades.
    float detail, woods;
    /// Rises from 0 to 1 as the user moves the ground.
    float moved = 0;
    terrane::sdk::Guide painted{1, 0, 0, TERRANE_NO_BIOME, 0};
    /// Caves must stay at or below this y, because water lies beside the column above it.
    int highestCave = std::numeric_limits<int>::max();
};

/// Holds the noises for a site's climate and detail. `scale` is the size of the climates. The quoted names seed the
/// noises, so they must not change.
struct SiteNoise {
    SiteNoise(const terrane::sdk::Setup& setup, double scale)
        : warmth(setup.noise("warmth", {.wavelength = 5200 * scale, .octaves = 3, .gain = 0.35f})),
          moisture(setup.noise("moisture", {.wavelength = 2900 * scale, .octaves = 3, .gain = 0.4f})),
          detail(setup.noise("patch", {.wavelength = 30, .octaves = 3})),
          woods(setup.noise("woods", {.wavelength = 340, .octaves = 4, .gain = 0.55f}))
    {
    }

    terrane::sdk::Noise warmth, moisture, detail, woods;
};

/// Returns how well a climate suits mesas, from 0 to 1.
constexpr float mesaClimate(float warmth, float moisture)
{
    return ease(0.42f, 0.55f, warmth) * ease(-0.1f, -0.25f, moisture);
}

/// Returns how well a climate suits marshes, from 0 to 1.
constexpr float marshClimate(float warmth, float moisture)
{
    return ease(0.38f, 0.55f, moisture) * ease(-0.2f, -0.05f, warmth);
}

} // namespace common
