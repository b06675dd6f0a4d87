#include "coasts.hpp"

#include "common/curves.hpp"

#include <terrane/tile.hpp>

#include <cmath>

namespace eroded {

using namespace common;
using namespace terrane::sdk;

Coasts::Coasts(const Setup& setup)
    : seed_(setup.seed("regions")),
      sea_(static_cast<float>(setup.number("sea"))),
      bend_(setup.noise("bend", {.wavelength = 4200, .octaves = 7, .gain = 0.48f})),
      meander_(setup.noise("meander", {.wavelength = 1100, .octaves = 3, .gain = 0.4f})),
      seas_(setup.noise("seas", {.wavelength = 9000, .octaves = 7, .gain = 0.58f}))
{
}

std::array<float, 2> Coasts::centreOf(Region region) const
{
    constexpr float jitter = 0.22f * spacing; // any more, and the nearest centre need not be among the four around
    Random random(seed_, region.x, region.z);
    return {mix(-jitter, jitter, random.unit()), mix(-jitter, jitter, random.unit())};
}

Coasts::Region Coasts::regionAt(double x, double z) const
{
    Region nearest{};
    double least = 1e30;
    for (int corner = 0; corner < 4; ++corner) {
        const Region region{floorToInt(x / spacing) + corner % 2, floorToInt(z / spacing) + corner / 2};
        const auto [centreX, centreZ] = centreOf(region);
        const double dx = x - 1.0 * spacing * region.x - centreX;
        const double dz = z - 1.0 * spacing * region.z - centreZ;
        if (dx * dx + dz * dz < least) {
            least = dx * dx + dz * dz;
            nearest = region;
        }
    }
    return nearest;
}

std::vector<float> Coasts::channels(std::span<const double> x, std::span<const double> z) const
{
    std::vector<float> widths(x.size());
    seas_.sample(x, z, widths);
    for (float& width : widths) {
        const float open = maxOf(width + 0.9f * sea_ - 0.16f, 0);
        width = 14 + 500 * open + 6000 * open * open;
    }
    return widths;
}

Coasts::Outline::Outline(const Coasts& coasts, Region region)
    : cornerX_(1.0 * spacing * region.x), cornerZ_(1.0 * spacing * region.z)
{
    const auto [ownX, ownZ] = coasts.centreOf(region);
    std::size_t next = 0;
    for (int around = 0; around < 9; ++around) {
        const Region offset{around % 3 - 1, around / 3 - 1};
        if (offset == Region{})
            continue;
        const auto [otherX, otherZ] = coasts.centreOf({region.x + offset.x, region.z + offset.z});
        const float dx = static_cast<float>(spacing * offset.x) + otherX - ownX;
        const float dz = static_cast<float>(spacing * offset.z) + otherZ - ownZ;
        const float length = std::sqrt(dx * dx + dz * dz);
        borders_[next++] = {dx / length, dz / length, (dx * ownX + dz * ownZ) / length + length / 2};
    }
}

float Coasts::Outline::depthOf(double x, double z) const
{
    const auto localX = static_cast<float>(x - cornerX_);
    const auto localZ = static_cast<float>(z - cornerZ_);
    float depth = reach - 400 - maxOf(absOf(localX), absOf(localZ));
    for (const Border& border : borders_)
        depth = minOf(depth, border.offset - border.normalX * localX - border.normalZ * localZ);
    return depth;
}

} // namespace eroded
