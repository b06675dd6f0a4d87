#pragma once

#include "datapack/data/json.hpp"
#include "datapack/noise/perlin.hpp"

namespace terrane::worldgen {

/// A noise as packs define it: two stacks of octaves at slightly different scales.
class NormalNoise {
public:
    /// The Nether's climate draws its octaves in turn, where every other noise names them.
    enum class Seeding : std::uint8_t { Named, InTurn };

    NormalNoise(const Json& parameters, Random random, Seeding seeding = Seeding::Named);
    NormalNoise(int firstOctave, std::span<const double> amplitudes, Random random, Seeding seeding = Seeding::Named);

    double at(double x, double y, double z) const;
    /// The form for floats is for the far view, and leaves out the faintest octaves.
    void sample(const Points& points, Lanes<double>& values) const;
    void sample(const Points& points, Lanes<float>& values) const { sumOctaves(rough_, points, values); }

    /// No value lies further from 0.
    double largest() const { return largest_; }
    double deviation() const { return deviation_; }
    int octaveCount() const { return static_cast<int>(2 * stacks_[0].size()); }

private:
    struct Recipe {
        int firstOctave = 0;
        std::vector<double> amplitudes;
        double firstWeight = 0, scale = 0;

        Recipe(int first, std::span<const double> octaveAmplitudes);
        explicit Recipe(const Json& parameters);
    };

    NormalNoise(const Recipe& recipe, Random random, Seeding seeding);

    std::array<std::vector<Octave>, 2> stacks_;
    std::vector<Octave> rough_;
    double scale_, largest_ = 0, deviation_ = 0;
};

} // namespace terrane::worldgen
