#pragma once

#include "common/curves.hpp"

#include <terrane/setup.hpp>

namespace terrain {

using namespace common;

/// Decides where the land is and where its mountain ranges run. Rivers and relief both follow these shapes.
struct Continents {
    explicit Continents(const terrane::sdk::Setup& setup)
        : scale(setup.number("scale")),
          coastLevel(0.45f * (0.5f - static_cast<float>(setup.number("land")))),
          detailed(setup.noise("continents", {.wavelength = 7000 * scale, .octaves = 8})),
          smooth(setup.noise("continents", {.wavelength = 7000 * scale, .octaves = 3})),
          faults(setup.noise("faults", {.wavelength = 5000 * scale, .octaves = 2, .gain = 0.4f})),
          uplift(setup.noise("uplift", {.wavelength = 5500 * scale}))
    {
    }

    static constexpr float rangeHalfWidth = 0.15f;

    /// Ranges follow the lines where `faults` is zero. Returns 1 on such a line and 0 at the range's foot.
    static constexpr float crest(float fault) { return ease(rangeHalfWidth, 0, absOf(fault)); }
    /// Returns how much of a range has risen here. Only some stretches rise, and they sink toward the sea.
    static constexpr float risen(float uplift, float inland)
    {
        return ease(-0.16f, 0.12f, uplift) * ease(-0.02f, 0.09f, inland);
    }

    double scale;
    /// Subtracting this level from `detailed` or `smooth` gives the distance inland, where 0.01 is roughly 70 m.
    float coastLevel;
    terrane::sdk::Noise detailed, smooth, faults, uplift;
};

} // namespace terrain
