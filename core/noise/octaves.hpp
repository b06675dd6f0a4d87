#pragma once

#include <terrane/noise.h>
#include <terrane/random.hpp>

#include <boost/container/static_vector.hpp>

#include <algorithm>
#include <array>

namespace terrane {

struct Octave {
    double frequency;
    /// Shifts the lattice, so that no two octaves are zero in the same places.
    std::array<double, 3> phase;
    std::uint32_t seed;
    /// The weights of all octaves add up to 1.
    float weight;
};

using Octaves = boost::container::static_vector<Octave, TERRANE_NOISE_MAX_OCTAVES>;

/// Each `variant` is an unrelated field of the same character.
inline Octaves octavesOf(const TerraneNoise& noise, int variant = 0)
{
    Octaves octaves(std::clamp<std::uint32_t>(noise.octaves, 1, TERRANE_NOISE_MAX_OCTAVES));
    sdk::Random random(noise.seed, variant, 0);
    double frequency = 1 / noise.wavelength;
    float weight = 1;
    float total = 0;
    for (Octave& octave : octaves) {
        octave = {frequency,
                  {random.unit(), random.unit(), random.unit()},
                  static_cast<std::uint32_t>(random.bits()),
                  weight};
        total += weight;
        frequency *= noise.lacunarity;
        weight *= noise.gain;
    }
    for (Octave& octave : octaves)
        octave.weight /= total;
    return octaves;
}

} // namespace terrane
