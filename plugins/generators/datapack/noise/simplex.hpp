#pragma once

#include "datapack/noise/random.hpp"

#include <array>
#include <vector>

namespace terrane::worldgen {

/// The random part of one octave of Perlin's or simplex noise.
struct Permutation {
    std::array<double, 3> offsets{};
    std::array<std::uint8_t, 256> order{};

    explicit Permutation(Random& random);
};

/// The game's 2D simplex noise, which runs from about -1 to 1.
class SimplexNoise {
public:
    /// Each further octave is twice as wide and twice as strong.
    explicit SimplexNoise(Random random, int octaves = 1);

    double at(double x, double z) const;

private:
    std::vector<Permutation> octaves_;
};

} // namespace terrane::worldgen
