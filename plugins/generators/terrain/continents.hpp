#pragma once

#include "island.hpp"

#include <terrane/setup.hpp>

namespace terrain {

using namespace common;

/// Decides where the land is and where its mountain ranges run. Rivers and relief both follow these shapes.
struct Continents {
    /// Version 1 has no island, and its land must never change.
    explicit Continents(const terrane::sdk::Setup& setup, const Island& gathered = {})
        : island(gathered),
          scale(setup.number("scale")),
          coastLevel(0.45f * (0.5f - static_cast<float>(setup.number("land")))),
          detailed(setup.noise("continents", {.wavelength = coastWavelength(), .octaves = 8})),
          smooth(setup.noise("continents", {.wavelength = coastWavelength(), .octaves = 3})),
          faults(setup.noise("faults", {.wavelength = faultWavelength(), .octaves = 2, .gain = 0.4f})),
          uplift(setup.noise("uplift", {.wavelength = 5500 * scale}))
    {
        const std::array middle{0.0};
        if (island.exists())
            faults.sample(middle, middle, std::span(&faultLevel, 1));
    }

    double coastWavelength() const { return island.exists() ? 0.55 * island.width() : 7000 * scale; }
    double faultWavelength() const
    {
        return scale * (island.exists() ? std::clamp(1.3 * island.width(), 1200.0, 5000.0) : 5000);
    }
    /// Turns `detailed` or `smooth` at a place into the distance inland, where 0.01 is roughly 70 m.
    float inlandAt(float noise, double x, double z) const
    {
        return island.exists() ? island.inlandAt(noise, x, z) : noise - coastLevel;
    }
    float upliftAt(float noise, double x, double z) const
    {
        return island.exists() ? noise + island.upliftAt(x, z) : noise;
    }

    static constexpr float rangeHalfWidth = 0.15f;

    /// Ranges follow the lines where `faults` is zero. Returns 1 on such a line and 0 at the range's foot.
    static constexpr float crest(float fault) { return ease(rangeHalfWidth, 0, absOf(fault)); }
    /// Returns how much of a range has risen here. Only some stretches rise, and they sink toward the sea.
    static constexpr float risen(float uplift, float inland)
    {
        return ease(-0.16f, 0.12f, uplift) * ease(-0.02f, 0.09f, inland);
    }

    Island island;
    double scale;
    float coastLevel;
    /// Subtracting this level from `faults` leads a range through an island's middle.
    float faultLevel = 0;
    terrane::sdk::Noise detailed, smooth, faults, uplift;
};

} // namespace terrain
