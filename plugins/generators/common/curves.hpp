#pragma once

// These functions use only exactly rounded operations, so that they give the same result everywhere.

#include <cstdint>

namespace common {

constexpr float minOf(float a, float b)
{
    return a < b ? a : b;
}
constexpr float maxOf(float a, float b)
{
    return a > b ? a : b;
}
constexpr float absOf(float value)
{
    return maxOf(value, -value);
}
constexpr float mix(float from, float to, float t)
{
    return from + (to - from) * t;
}

/// Runs linearly from 0 at `from` to 1 at `to`, and is clamped beyond. `from` may be the larger.
constexpr float ramp(float from, float to, float value)
{
    return minOf(maxOf((value - from) * (1 / (to - from)), 0), 1);
}

/// Works like `ramp`, but with zero slope at both ends.
constexpr float ease(float from, float to, float value)
{
    const float t = ramp(from, to, value);
    return t * t * (3 - 2 * t);
}

/// Returns the derivative of `ease`.
constexpr float easeSlope(float from, float to, float value)
{
    const float t = ramp(from, to, value);
    return 6 * t * (1 - t) * (1 / (to - from));
}

/// Mixes two colours of the form 0xRRGGBB. Channels come out even, so that more faces merge.
constexpr std::uint32_t mixColours(std::uint32_t from, std::uint32_t to, float t)
{
    const auto channel = [&](int shift) {
        return static_cast<std::uint32_t>(
                   mix(static_cast<float>(from >> shift & 0xff), static_cast<float>(to >> shift & 0xff), t))
               << shift;
    };
    return (channel(16) | channel(8) | channel(0)) & 0xfefefe;
}

constexpr int floorDivide(int value, int divisor)
{
    return value / divisor - (value % divisor < 0 ? 1 : 0);
}

} // namespace common
