#pragma once

#include "common/curves.hpp"

#include <terrane/setup.hpp>
#include <terrane/tile.hpp>

#include <limits>

namespace common {

/// The lie of the land and the climate at one place.
struct Site {
    /// Metres above the sea's surface.
    float height;
    /// Roughly the rise per metre. It comes from the shapes themselves, so it is the same at every step.
    float steepness;
    /// As a fraction of the highest peaks.
    float altitude;
    /// How far it is from the coast, where 0.01 is roughly 70 m, and how many metres from a river.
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
    /// The y that caves must not pass, because water lies beside the column above that.
    int highestCave = std::numeric_limits<int>::max();
};

/// The noise behind a site's climate and its patchiness. `scale` is the size of the climates.
struct SiteNoise {
    SiteNoise(const terrane::sdk::Setup& setup, double scale)
        : warmth(setup.noise("warmth", {.wavelength = 5200 * scale, .octaves = 3, .gain = 0.35f})),
          moisture(setup.noise("moisture", {.wavelength = 2900 * scale, .octaves = 3, .gain = 0.4f})),
          patch(setup.noise("patch", {.wavelength = 30, .octaves = 3})),
          woods(setup.noise("woods", {.wavelength = 340, .octaves = 4, .gain = 0.55f}))
    {
    }

    terrane::sdk::Noise warmth, moisture, patch, woods;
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
