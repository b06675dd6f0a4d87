#pragma once

#include <cstdint>

namespace terrane::worldgen {

/// The divisor is positive.
constexpr int floorDivide(int value, int divisor)
{
    return (value - (value < 0 ? divisor - 1 : 0)) / divisor;
}

constexpr int roundDown(int value, int multiple)
{
    return floorDivide(value, multiple) * multiple;
}

/// Differs for any two places.
constexpr std::uint64_t keyOfPlace(int x, int z)
{
    return std::uint64_t{static_cast<std::uint32_t>(x)} << 32 | static_cast<std::uint32_t>(z);
}

} // namespace terrane::worldgen
