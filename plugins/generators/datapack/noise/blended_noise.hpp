#pragma once

#include "datapack/data/json.hpp"
#include "datapack/noise/perlin.hpp"

namespace terrane::worldgen {

/// The game's `old_blended_noise`: one stack of octaves chooses between two others.
class BlendedNoise {
public:
    /// No value lies further from 0, since a smeared octave stays within 1.6. The deviation is measured.
    static constexpr double largest = 1.6, deviation = 0.17;

    BlendedNoise(const Json& parameters, Random random);

    /// The points are in blocks. The form for floats is for the far view, and leaves out the faintest octaves.
    template <class Real>
    void sample(const Points& points, Lanes<Real>& values) const;

private:
    double widthScale_, heightScale_, widthFactor_, heightFactor_;
    std::array<std::vector<Octave>, 2> limits_;
    std::vector<Octave> chooser_;
};

} // namespace terrane::worldgen
