#include "datapack/noise/blended_noise.hpp"

#include <cmath>

namespace terrane::worldgen {
namespace {

std::vector<Octave> smearedStack(Random& random, int count, double smear)
{
    std::vector<Octave> stack;
    for (int index = 0; index < count; ++index) {
        const double step = std::ldexp(smear, -index);
        // A fraction never reaches a step that is well over 1.
        stack.emplace_back(random, std::ldexp(1, -index), 1, std::ldexp(1, index)).smear = step > 1.001 ? 0 : step;
    }
    return stack;
}

} // namespace

BlendedNoise::BlendedNoise(const Json& parameters, Random random)
    : widthScale_(684.412 * parameters["xz_scale"].number(0.001, 1000)),
      heightScale_(684.412 * parameters["y_scale"].number(0.001, 1000)),
      widthFactor_(parameters["xz_factor"].number(0.001, 1000)),
      heightFactor_(parameters["y_factor"].number(0.001, 1000))
{
    const double smear = heightScale_ * parameters["smear_scale_multiplier"].number(1, 8);
    for (std::vector<Octave>& limit : limits_)
        limit = smearedStack(random, 16, smear);
    chooser_ = smearedStack(random, 8, smear / heightFactor_);
}

template <class Real>
void BlendedNoise::sample(const Points& points, Lanes<Real>& values) const
{
    const auto used = [](std::span<const Octave> stack, std::size_t strongest) {
        return std::is_same_v<Real, float> ? stack.last(strongest) : stack;
    };
    Points scaled;
    scaled.count = points.count;
    for (int lane = 0; lane < points.count; ++lane) {
        scaled.x[lane] = points.x[lane] * widthScale_ / widthFactor_;
        scaled.y[lane] = points.y[lane] * heightScale_ / heightFactor_;
        scaled.z[lane] = points.z[lane] * widthScale_ / widthFactor_;
    }
    Lanes<Real> shares;
    sumOctaves(used(chooser_, 6), scaled, shares);
    for (int lane = 0; lane < points.count; ++lane)
        shares[lane] = (shares[lane] / 10 + 1) / 2;

    // Most places need only one of the limits.
    std::array<Lanes<Real>, 2> limits{};
    for (int side = 0; side < 2; ++side) {
        Lanes<std::uint8_t> lanes;
        scaled.count = 0;
        for (int lane = 0; lane < points.count; ++lane) {
            lanes[scaled.count] = static_cast<std::uint8_t>(lane);
            scaled.x[scaled.count] = points.x[lane] * widthScale_;
            scaled.y[scaled.count] = points.y[lane] * heightScale_;
            scaled.z[scaled.count] = points.z[lane] * widthScale_;
            scaled.count += int{side == 0 ? shares[lane] < 1 : shares[lane] > 0};
        }
        if (scaled.count > 0)
            sumOctaves(used(limits_[side], 6), scaled, values);
        for (int at = 0; at < scaled.count; ++at)
            limits[side][lanes[at]] = values[at] / 512;
    }
    for (int lane = 0; lane < points.count; ++lane) {
        const Real low = limits[0][lane];
        values[lane] = (low + std::clamp<Real>(shares[lane], 0, 1) * (limits[1][lane] - low)) / 128;
    }
}

template void BlendedNoise::sample(const Points&, Lanes<double>&) const;
template void BlendedNoise::sample(const Points&, Lanes<float>&) const;

} // namespace terrane::worldgen
