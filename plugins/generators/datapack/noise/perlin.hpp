#pragma once

#include "datapack/noise/simplex.hpp"

#include <span>

namespace terrane::worldgen {

/// Noises and densities are worked out for up to this many places at once.
inline constexpr int laneCount = 64;
template <class Number>
using Lanes = std::array<Number, laneCount>;

/// Places at which to sample noise. The lanes past `count` are read too, and must be finite.
struct Points {
    alignas(64) Lanes<double> x{}, y{}, z{};
    int count = 0;
};

/// One octave of Perlin's improved noise, as the game has it.
struct Octave {
    /// No value of an octave without a smear is larger, and this is the deviation of its values.
    static constexpr double largest = 1.0364, deviation = 0.2702247831245211;

    /// A value is multiplied by `amplitude` and then by `weight`.
    double frequency, amplitude, weight;
    /// If this is not 0, the gradients see a y that is reduced by a whole number of such steps.
    double smear = 0;
    std::array<double, 3> offsets;
    /// The permutation is repeated, so that sums need no wrapping.
    std::array<std::uint8_t, 513> order{};
    /// Each entry has the codes of two neighbouring gradients. The codes run from 1 to 12.
    std::array<std::uint8_t, 512> gradientPairs{};

    Octave(Random& random, double octaveFrequency, double octaveAmplitude, double octaveWeight);
};

/// Sets `sums` to the sum of the octaves, in their order. In double, that is the game's value. Both forms give the same
/// bits on every CPU.
void sumOctaves(std::span<const Octave> octaves, const Points& points, Lanes<double>& sums);
void sumOctaves(std::span<const Octave> octaves, const Points& points, Lanes<float>& sums);

} // namespace terrane::worldgen
