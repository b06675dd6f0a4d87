#include "land.hpp"

#include "common/curves.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace eroded {

using namespace common;
using namespace terrane::sdk;

Land::Land(const Setup& setup, int seaLevel)
    : geology_(setup, seaLevel),
      gullies_(setup.noise("gullies", {.wavelength = 36, .octaves = 2})),
      woods_(setup.noise("woods", {.wavelength = 420, .octaves = 4})),
      detail_(setup.noise("patch", {.wavelength = 26, .octaves = 2}))
{
}

std::vector<Spot> Land::survey(std::vector<double> x, std::vector<double> z, const Tile* tile, bool sketches) const
{
    constexpr float subsidence = 3; // so that the sea enters the valleys
    const std::size_t count = x.size();
    const Coasts& coasts = geology_.coasts();
    std::vector<float> woods(count);
    std::vector<float> detail(count);
    woods_.sample(x, z, woods);
    detail_.sample(x, z, detail);
    coasts.warp(x, z);
    std::vector<double> coastX = x;
    std::vector<double> coastZ = z;
    coasts.meander(coastX, coastZ);
    const std::vector<float> channels = coasts.channels(coastX, coastZ);

    std::vector<Spot> spots(count);
    std::vector<float> depth(count);
    std::vector<float> gullies(count);
    std::vector<float> slopeX(count);
    std::vector<float> slopeZ(count);
    Coasts::Region region = coasts.regionAt(coastX[0], coastZ[0]);
    Coasts::Outline outline(coasts, region);
    std::shared_ptr<const Massif> massif;
    for (std::size_t at = 0; at < count && (!tile || massif || !tile->cancelled()); ++at) {
        if (outline.depthOf(coastX[at], coastZ[at]) < 0) {
            region = coasts.regionAt(coastX[at], coastZ[at]);
            outline = {coasts, region};
            massif.reset();
        }
        const float inland = outline.depthOf(coastX[at], coastZ[at]) - channels[at];
        Relief relief;
        if (inland > 0) {
            if (!massif)
                massif = (sketches ? sketches_ : massifs_).get(region.x, region.z, tile, [&](const auto& progress) {
                    return sketches ? geology_.sketch(region) : geology_.simulate(region, progress);
                });
            relief = massif->at(x[at], z[at]);
        }
        const float ashore = ease(0, 14, inland);
        const float seaBed = subsidence + 3 * ease(0, -16, inland) + 34 * ease(0, -700, inland) * (1 + woods[at]);
        const float steepness = std::sqrt(relief.slopeX * relief.slopeX + relief.slopeZ * relief.slopeZ);
        const float detailWeight = relief.detailWeight * ease(8, 60, inland);
        const float height =
            relief.height * ashore - seaBed + detailWeight * (0.6f + 1.6f * steepness) * (detail[at] + 0.4f);
        spots[at] = {height,    maxOf(relief.water * ashore - subsidence, 0), 0, relief.wetness, 0, inland, woods[at],
                     detail[at]};
        depth[at] = 2.2f * detailWeight * minOf(steepness, 1);
        slopeX[at] = relief.slopeX;
        slopeZ[at] = relief.slopeZ;
    }
    gullies_.erode(x, z, depth, gullies, slopeX, slopeZ);
    for (std::size_t at = 0; at < count; ++at) {
        Spot& spot = spots[at];
        spot.height += gullies[at];
        spot.altitude = spot.height / maxOf(geology_.height(), 120);
        spot.steepness = std::sqrt(slopeX[at] * slopeX[at] + slopeZ[at] * slopeZ[at]);
    }
    return spots;
}

void Land::steer(Spot& spot, const SlopedGuide& sloped) const
{
    const float height = sloped.height(spot.height);
    if (absOf(height - spot.height) > 1)
        spot.inland = minOf(spot.inland, 0); // so that a new shore is a beach
    if (spot.water > 0)
        spot.water = maxOf(sloped.height(spot.water), 0);
    spot.steepness = sloped.steepness(spot.height, spot.steepness);
    spot.height = height;
    spot.altitude = height / maxOf(geology_.height(), 120);
    spot.painted = sloped.guide;
}

TerraneSpawn Land::viewpoint() const
{
    // Search across only one border, so that few regions must erode: even a cached view waits for the spawn.
    constexpr int side = 42;
    constexpr int pitch = 72;
    std::vector<double> x;
    std::vector<double> z;
    for (int at = 0; at < side * side; ++at) {
        const int row = at / side;
        x.push_back(0.5 * Coasts::spacing + pitch * (at % side - 0.5 * side));
        z.push_back(pitch * (row - 0.5 * side));
    }
    const std::vector<Spot> spots = survey(x, z, nullptr);

    // The ground should fall away ahead, to water if possible, and rise beyond.
    constexpr int margin = 14;
    TerraneSpawn best{};
    float bestScore = -1e9f;
    for (int at = 0; at < side * side; ++at) {
        const Spot& here = spots[at];
        if (std::min({at % side, at / side, side - 1 - at % side, side - 1 - at / side}) < margin ||
            here.height < here.water + 2 || here.steepness > 0.5f || here.woods > -0.12f)
            continue;
        for (const auto& [ahead, yaw] : {std::pair(-side, 0.0f), {1, 90.0f}, {side, 180.0f}, {-1, 270.0f}}) {
            float score = minOf(here.height - spots[at + ahead].height, 25) * 4;
            for (int steps = 2; steps <= margin; ++steps) {
                const Spot& seen = spots[at + steps * ahead];
                score += steps < 7 ? minOf(here.height - seen.height, 40) / 2 + (seen.water > seen.height ? 25.0f : 0)
                                   : seen.height / 5;
            }
            if (score > bestScore) {
                bestScore = score;
                best = {floorToInt(x[at]), floorToInt(z[at]), yaw};
            }
        }
    }
    return best;
}

} // namespace eroded
