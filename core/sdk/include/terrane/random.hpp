#pragma once

#include "multiversion.hpp"

#include <cassert>
#include <cstdint>
#include <span>

namespace terrane::sdk {

/// Scatters the bits of a number, one to one. The constants are SplitMix64's.
constexpr std::uint64_t scramble(std::uint64_t bits)
{
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
}

/// Random numbers that belong to a place, so every tile that asks about that place gets the same ones.
/// Draw them in separate statements: C++ leaves the order of a call's arguments to the compiler.
class Random {
public:
    constexpr Random(std::uint64_t seed, std::int32_t x, std::int32_t z, std::int32_t y = 0)
        : state_(scramble(seed + static_cast<std::uint32_t>(y) * increment) ^
                 (std::uint64_t{static_cast<std::uint32_t>(x)} << 32 | static_cast<std::uint32_t>(z)) * increment)
    {
    }

    constexpr std::uint64_t bits() { return scramble(state_ += increment); }
    /// Returns a number from 0 up to, and not including, 1.
    constexpr float unit() { return static_cast<float>(bits() >> 40) * 0x1p-24f; }
    /// Both ends are included.
    constexpr int between(int low, int high)
    {
        return low + static_cast<int>(((bits() >> 32) * static_cast<std::uint32_t>(high - low + 1)) >> 32);
    }
    constexpr bool chance(float probability) { return unit() < probability; }

private:
    static constexpr std::uint64_t increment = 0x9e3779b97f4a7c15;
    std::uint64_t state_;
};

namespace detail {

TERRANE_MULTIVERSION inline void fillWithUnits(std::uint64_t seed, std::span<const double> x, std::span<const double> z,
                                               std::span<const double> y, std::span<float> out)
{
    assert(x.size() == out.size() && z.size() == out.size() && y.size() == out.size());
    for (std::size_t at = 0; at < out.size(); ++at)
        out[at] = Random(seed, static_cast<std::int32_t>(x[at]), static_cast<std::int32_t>(z[at]),
                         static_cast<std::int32_t>(y[at]))
                      .unit();
}

} // namespace detail

/// Gives each place the first `unit` of its `Random`. The spans are of equal length, and the places are whole numbers.
inline void randomUnits(std::uint64_t seed, std::span<const double> x, std::span<const double> z,
                        std::span<const double> y, std::span<float> out)
{
    dispatch<detail::fillWithUnits>(seed, x, z, y, out);
}

} // namespace terrane::sdk
