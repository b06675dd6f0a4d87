#pragma once

#include "noise.h"

#include <cassert>
#include <cstdint>
#include <span>

namespace terrane::sdk {

struct NoiseOptions {
    double wavelength = 100;
    std::uint32_t octaves = 1;
    float gain = 0.5f;
    float lacunarity = 2;
    std::uint32_t kind = TERRANE_NOISE_GRADIENT;
    std::uint32_t fractal = TERRANE_FRACTAL_SUM;
};

/// One field of noise, sampled many points at a time. noise.h says what each call does. Spans are of equal length.
class Noise {
public:
    using Points = std::span<const double>;
    using Values = std::span<float>;

    Noise(const TerraneNoiseAbility& table, std::uint32_t seed, const NoiseOptions& options)
        : table_(&table), noise_{options.kind,       options.fractal,    seed,        options.octaves,
                                 options.wavelength, options.lacunarity, options.gain}
    {
    }

    void sample(Points x, Points z, Values out) const
    {
        table_->sample2(&noise_, count(x, z, out), x.data(), z.data(), out.data());
    }
    void sample(Points x, Points y, Points z, Values out) const
    {
        table_->sample3(&noise_, count(x, y, z, out), x.data(), y.data(), z.data(), out.data());
    }
    /// `out` holds all the places at the first height, then all at the next.
    void sampleLevels(Points x, Points z, Points heights, Values out) const
    {
        assert(out.size() == x.size() * heights.size());
        table_->levels3(&noise_, count(x, z), x.data(), z.data(), heights.size(), heights.data(), out.data());
    }
    void warp(float metres, std::span<double> x, std::span<double> z) const
    {
        table_->warp2(&noise_, metres, count(x, z), x.data(), z.data());
    }
    void warp(float metres, std::span<double> x, std::span<double> y, std::span<double> z) const
    {
        table_->warp3(&noise_, metres, count(x, y, z), x.data(), y.data(), z.data());
    }
    void sampleWithSlope(Points x, Points z, Values out, Values slopeX, Values slopeZ) const
    {
        table_->slope2(&noise_, count(x, z, out, slopeX, slopeZ), x.data(), z.data(), out.data(), slopeX.data(),
                       slopeZ.data());
    }
    void erode(Points x, Points z, std::span<const float> depth, Values height, Values slopeX, Values slopeZ) const
    {
        table_->erode2(&noise_, count(x, z, depth, height, slopeX, slopeZ), x.data(), z.data(), depth.data(),
                       height.data(), slopeX.data(), slopeZ.data());
    }

private:
    static std::size_t count(Points first, [[maybe_unused]] const auto&... others)
    {
        assert(((others.size() == first.size()) && ...));
        return first.size();
    }

    const TerraneNoiseAbility* table_;
    TerraneNoise noise_;
};

} // namespace terrane::sdk
