#include "common/following.hpp"

#include <cmath>

namespace common {

using namespace terrane::sdk;

float SlopedGuide::steepness(float generatedHeight, float generatedSteepness) const
{
    const float alongX = keepPerX * generatedHeight + liftPerX;
    const float alongZ = keepPerZ * generatedHeight + liftPerZ;
    if (guide.keep == 1 && alongX == 0 && alongZ == 0)
        return generatedSteepness;
    const float kept = guide.keep * generatedSteepness;
    return std::sqrt(kept * kept + alongX * alongX + alongZ * alongZ);
}

std::vector<SlopedGuide> guidesAt(const Tile& tile, const Places& places, int level)
{
    constexpr int stride = 3;
    if (!tile.isGuided())
        return {};
    const auto sample = [&](int dx, int dz) {
        Places moved = places;
        for (std::size_t at = 0; at < moved.x.size(); ++at) {
            moved.x[at] += dx;
            moved.z[at] += dz;
        }
        std::vector<Guide> guides(moved.x.size());
        tile.guides(moved.x, moved.z, guides);
        for (Guide& guide : guides)
            guide.lift += (guide.keep - 1) * static_cast<float>(level);
        return guides;
    };
    const std::vector<Guide> here = sample(0, 0);
    const std::vector<Guide> east = sample(stride, 0);
    const std::vector<Guide> south = sample(0, stride);

    std::vector<SlopedGuide> guides;
    guides.reserve(here.size());
    for (std::size_t at = 0; at < here.size(); ++at)
        guides.push_back({here[at], (east[at].keep - here[at].keep) / stride, (south[at].keep - here[at].keep) / stride,
                          (east[at].lift - here[at].lift) / stride, (south[at].lift - here[at].lift) / stride});
    return guides;
}

} // namespace common
