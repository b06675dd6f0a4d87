#include "watercourses.hpp"

#include <terrane/multiversion.hpp>

#include <cmath>

namespace terrain {
namespace {

using Reach = Watercourses::Reach;

struct Extent {
    double minX, minZ, maxX, maxZ;

    Extent(std::span<const double> x, std::span<const double> z)
        : minX(std::ranges::min(x)), minZ(std::ranges::min(z)), maxX(std::ranges::max(x)), maxZ(std::ranges::max(z))
    {
    }

    bool isNear(const Reach& reach) const
    {
        const double margin = Watercourses::valleyWidth + 1.5 * maxOf(reach.startHalfWidth, reach.endHalfWidth) + 1;
        return reach.x + minOf(reach.toX, 0) - margin < maxX && reach.x + maxOf(reach.toX, 0) + margin > minX &&
               reach.z + minOf(reach.toZ, 0) - margin < maxZ && reach.z + maxOf(reach.toZ, 0) + margin > minZ;
    }
};

TERRANE_MULTIVERSION void addReach(const Reach reach, std::span<const double> x, std::span<const double> z,
                                   const float* __restrict swell, Watercourses::Valleys* __restrict out,
                                   float* __restrict weights)
{
    const float squaredLength = reach.toX * reach.toX + reach.toZ * reach.toZ + 1e-3f;
    const float length = std::sqrt(squaredLength);
    for (std::size_t at = 0; at < x.size(); ++at) {
        const auto dx = static_cast<float>(x[at] - reach.x);
        const auto dz = static_cast<float>(z[at] - reach.z);
        const float along = ramp(0, squaredLength, dx * reach.toX + dz * reach.toZ);
        const float offX = dx - along * reach.toX;
        const float offZ = dz - along * reach.toZ;
        const float distance = std::sqrt(offX * offX + offZ * offZ);
        const float bank = distance - mix(reach.startHalfWidth, reach.endHalfWidth, along * along) * (1 + swell[at]);
        const float nearness = ramp(Watercourses::valleyWidth, 0, bank);
        const float pull = nearness * nearness * nearness / (distance + 1);
        out->bank[at] = minOf(out->bank[at], bank);
        out->awayX[at] += pull * offX;
        out->awayZ[at] += pull * offZ;

        // The step under a waterfall softens to either side, into a slope of the valley.
        const float pastLip = along * length - reach.lip;
        const float halfStep = 3 + 0.0045f * maxOf(bank, 0) * maxOf(bank, 0);
        const float run = reach.foot - reach.lip;
        const float level =
            reach.level - reach.fall * ramp(-halfStep, halfStep, pastLip) - reach.rapids * ramp(0, run, pastLip);
        const float drop = reach.fall / (2 * halfStep) * ramp(halfStep + 6, halfStep + 2, absOf(pastLip)) +
                           reach.rapids / run * ramp(run / 2 + 8, run / 2, absOf(pastLip - run / 2));
        const float apart = maxOf(bank, 0) + 2;
        const float weight = nearness * nearness / (apart * apart * apart * apart);
        weights[at] += weight;
        out->level[at] += weight * level;
        out->drop[at] += weight * drop;
    }
}

} // namespace

Watercourses::Watercourses(std::span<const Reach> reaches, std::span<const double> x, std::span<const double> z)
{
    const Extent area(x, z);
    std::ranges::copy_if(reaches, std::back_inserter(reaches_), [&](const Reach& reach) { return area.isNear(reach); });
}

void Watercourses::measure(std::span<const double> x, std::span<const double> z, const Field& swell, Valleys& out) const
{
    out = {};
    out.bank.fill(valleyWidth);
    Field weights{};
    const Extent area(x, z);
    for (const Reach& reach : reaches_)
        if (area.isNear(reach))
            terrane::sdk::dispatch<addReach>(reach, x, z, swell.data(), &out, weights.data());
    for (std::size_t at = 0; at < batch; ++at) {
        out.level[at] /= weights[at] + 1e-30f;
        out.drop[at] /= weights[at] + 1e-30f;
    }
}

} // namespace terrain
