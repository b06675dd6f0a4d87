#include "datapack/noise/simplex.hpp"

#include <terrane/tile.hpp>

#include <algorithm>
#include <numbers>
#include <numeric>

namespace terrane::worldgen {
namespace {

double simplexOctave(const Permutation& permutation, double x, double z)
{
    constexpr double skew = 0.5 * (std::numbers::sqrt3 - 1);
    constexpr double unskew = (3 - std::numbers::sqrt3) / 6;
    constexpr std::array<double, 12> alongX{1, -1, 1, -1, 1, -1, 1, -1, 0, 0, 0, 0};
    constexpr std::array<double, 12> alongZ{1, 1, -1, -1, 0, 0, 0, 0, 1, -1, 1, -1};
    const int i = sdk::floorToInt(x + (x + z) * skew);
    const int j = sdk::floorToInt(z + (x + z) * skew);
    const double u = x - (i - (i + j) * unskew);
    const double v = z - (j - (i + j) * unskew);
    const auto corner = [&](int di, int dj) {
        const double du = u - di + (di + dj) * unskew;
        const double dv = v - dj + (di + dj) * unskew;
        const double fade = std::max(0.5 - du * du - dv * dv, 0.0);
        const int gradient = permutation.order[(i + di + permutation.order[(j + dj) & 255]) & 255] % 12;
        return fade * fade * (fade * fade) * (alongX[gradient] * du + alongZ[gradient] * dv);
    };
    return 70 * (corner(0, 0) + corner(u > v ? 1 : 0, u > v ? 0 : 1) + corner(1, 1));
}

} // namespace

Permutation::Permutation(Random& random)
{
    for (double& offset : offsets)
        offset = random.real() * 256;
    std::ranges::iota(order, std::uint8_t{0});
    for (int at = 0; at < 256; ++at)
        std::swap(order[at], order[at + random.below(256 - at)]);
}

SimplexNoise::SimplexNoise(Random random, int octaves)
{
    for (int octave = 0; octave < octaves; ++octave)
        octaves_.emplace_back(random);
}

double SimplexNoise::at(double x, double z) const
{
    double sum = 0;
    double frequency = 1;
    double weight = 1.0 / ((1 << octaves_.size()) - 1);
    for (const Permutation& octave : octaves_) {
        sum += simplexOctave(octave, x * frequency, z * frequency) * weight;
        frequency /= 2;
        weight *= 2;
    }
    return sum;
}

} // namespace terrane::worldgen
