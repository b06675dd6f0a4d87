// Stored worlds rest on these results, and libm's differ between systems. Only exactly rounded operations are used.
#pragma once

#include "noise/noise.hpp"

#include <glm/vec2.hpp>

#include <cmath>
#include <numbers>
#include <span>
#include <vector>

namespace terrane {

constexpr float clampToUnit(float value)
{
    const float positive = value > 0 ? value : 0;
    return positive < 1 ? positive : 1;
}

constexpr float eased(float share)
{
    return share * share * (3 - 2 * share);
}

/// Halves are rounded up.
inline int nearestInt(double value)
{
    return static_cast<int>(std::floor(value + 0.5));
}

/// Returns the cosine and the sine. They are exact at right angles.
inline glm::dvec2 cosineAndSine(double degrees)
{
    const int quarters = nearestInt(degrees / 90);
    const double angle = (degrees - 90 * quarters) * std::numbers::pi / 180;
    glm::dvec2 result(1, 1);
    for (int power = 12; power > 0; power -= 2)
        result = 1.0 - result * angle * angle / glm::dvec2(power * (power - 1), power * (power + 1));
    result.y *= angle;
    for (int turn = 0; turn < (quarters & 3); ++turn)
        result = {-result.y, result.x};
    return result;
}

/// Converts a rise per metre, which must not be negative. The polynomial is Abramowitz and Stegun's 4.4.47.
constexpr float degreesOfSlope(float rise)
{
    const float x = rise > 1 ? 1 / rise : rise;
    const float square = x * x;
    const float radians =
        x * (0.999866f + square * (-0.3302995f + square * (0.180141f + square * (-0.085133f + square * 0.0208351f))));
    const float degrees = radians * (180 / std::numbers::pi_v<float>);
    return rise > 1 ? 90 - degrees : degrees;
}

/// Returns smooth noise that spans -1 to 1. It ignores the world's seed, so layers keep their pattern when that
/// changes.
inline std::vector<float> layerNoise(std::span<const double> x, std::span<const double> z, double wavelength,
                                     std::uint32_t seed)
{
    const TerraneNoise noise{TERRANE_NOISE_GRADIENT, TERRANE_FRACTAL_SUM, seed, 3, wavelength, 2, 0.5f};
    std::vector<float> values(x.size());
    noiseTable().sample2(&noise, x.size(), x.data(), z.data(), values.data());
    for (float& value : values)
        value = 2 * clampToUnit(0.5f + value) - 1;
    return values;
}

} // namespace terrane
