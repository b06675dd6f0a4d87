#include "archipelago.hpp"

#include "common/curves.hpp"

#include <terrane/tile.hpp>

#include <algorithm>
#include <cmath>

namespace islands {
namespace {

using namespace common;
using namespace terrane::sdk;

/// The noise moves the rock's face by up to this many radii.
constexpr float cragginess = 0.42f;
/// The rock starts this far under the rim, so that the turf overhangs it.
constexpr float undercut = 0.05f;

} // namespace

bool Slice::hasRock(int below, float crag) const
{
    const float down = static_cast<float>(below) / depth;
    const float face = (1 - down) * (1 - 0.45f * down) - undercut;
    return below < 2 || outward < face + cragginess * crag * ramp(0, 10, static_cast<float>(below));
}

Archipelago::Archipelago(const Setup& setup)
    : seed_(setup.seed("islands")),
      seaLevel_(std::min(setup.minY() + 10, setup.maxY())),
      sky_(static_cast<float>(std::min(setup.maxY() - seaLevel_, 720))),
      density_(static_cast<float>(setup.number("density"))),
      hills_(setup.noise("hills", {.wavelength = 190, .octaves = 4})),
      ridges_(setup.noise("ridges", {.wavelength = 210, .octaves = 5, .fractal = TERRANE_FRACTAL_RIDGED})),
      woods_(setup.noise("woods", {.wavelength = 120, .octaves = 2}))
{
    const auto add = [&](const char* name, double spacing, float lowest, float highest, float hills) {
        spacing *= setup.number("size");
        tiers_.push_back(
            {spacing, lowest, highest, hills, setup.noise(name, {.wavelength = spacing / 3.2, .octaves = 5})});
    };
    add("low", 330, 0.2f, 0.34f, 0.09f);
    add("great", 1000, 0.46f, 0.56f, 0.4f);
    add("high", 420, 0.74f, 0.84f, 0.12f);
    add("motes", 190, 0.62f, 0.92f, 0.02f);
}

std::optional<Archipelago::Island> Archipelago::islandAt(int tier, int squareX, int squareZ) const
{
    const Tier& kind = tiers_[tier];
    Random random(seed_, squareX, squareZ, tier);
    // The spawn needs one great island, and a high one beside it.
    const bool isForced = (tier == 1 || tier == 2) && squareX == 0 && squareZ == 0;
    if (!random.chance(density_ * (tier == 1 ? 1 : 0.5f)) && !isForced)
        return std::nullopt;
    const float share = (tier == tierCount - 1 ? 0.45f : 1) * mix(0.13f, 0.33f, random.unit());
    const auto within = [&](int square) {
        return (static_cast<float>(square) + mix(share, 1 - share, random.unit())) * kind.spacing;
    };
    const double x = within(squareX);
    const double z = within(squareZ);
    const auto radius = static_cast<float>(share * kind.spacing);
    const float above = sky_ * mix(kind.lowest, kind.highest, random.unit());
    const float depth = maxOf(minOf(radius * mix(0.9f, 1.4f, random.unit()), 0.78f * above), 2);
    const float hills = sky_ * kind.hills * mix(0.45f, 1, random.unit());
    return Island{x, z, radius, depth, hills, seaLevel_ + floorToInt(above), static_cast<std::uint32_t>(random.bits())};
}

std::vector<Slice> Archipelago::survey(int tier, std::vector<double> x, std::vector<double> z) const
{
    const Tier& kind = tiers_[tier];
    kind.outline.warp(static_cast<float>(kind.spacing * (tier == tierCount - 1 ? 0.14 : 0.26)), x, z);
    std::vector<Slice> slices;
    std::vector<float> heights;
    for (std::size_t at = 0; at < x.size(); ++at) {
        const auto island = islandAt(tier, floorToInt(x[at] / kind.spacing), floorToInt(z[at] / kind.spacing));
        if (!island)
            continue;
        const auto dx = static_cast<float>(x[at] - island->x);
        const auto dz = static_cast<float>(z[at] - island->z);
        const float outward = std::sqrt(dx * dx + dz * dz) / island->radius;
        if (outward >= 1)
            continue;
        x[slices.size()] = x[at];
        z[slices.size()] = z[at];
        heights.push_back(island->hills);
        const int deepest = 2 + floorToInt(island->depth * (1.3f - outward));
        slices.push_back({static_cast<int>(at), island->level, 0, deepest, outward, island->depth, 0, false, false,
                          island->randomBits});
    }
    x.resize(slices.size());
    z.resize(slices.size());
    const auto sample = [&](const Noise& noise) {
        std::vector<float> values(x.size());
        noise.sample(x, z, values);
        return values;
    };
    const std::vector<float> hills = sample(hills_);
    const std::vector<float> ridges = sample(ridges_);
    const std::vector<float> woods = sample(woods_);
    for (std::size_t at = 0; at < slices.size(); ++at) {
        Slice& slice = slices[at];
        const float inward = ease(1, 0.25f, slice.outward);
        const float crest = ramp(-0.2f, 0.8f, ridges[at]);
        const float peak = heights[at] * inward * (0.25f + 0.75f * crest * crest) * ease(-0.4f, 0.08f, hills[at]);
        // Hollows fade out inside a rim that is higher than their water.
        const float hollow = 9 * ease(-0.14f, -0.36f, hills[at]) * ease(0.68f, 0.5f, slice.outward);
        const float rise = maxOf(5 * ease(1, 0.72f, slice.outward) + peak - hollow, 0);
        slice.ground = slice.level + floorToInt(rise);
        slice.pond = slice.outward < 0.68f && rise < Slice::pondAbove;
        slice.bare = peak + 30 * woods[at] > 44;
        slice.woods = woods[at];
    }
    return slices;
}

TerraneSpawn Archipelago::viewpoint() const
{
    const Island home = islandAt(2, 0, 0).value_or(Island{});
    const Island great = islandAt(1, 0, 0).value_or(Island{});
    const double dx = great.x - home.x;
    const double dz = great.z - home.z;
    const double quarters = std::abs(dx) / (std::abs(dx) + std::abs(dz) + 1e-9); // close enough to an arc tangent
    const auto yaw = static_cast<float>(std::copysign(90 * (dz < 0 ? quarters : 2 - quarters), dx));

    // The outline is warped, so the island must be found by sampling.
    constexpr int side = 96;
    const double pitch = 1.5 * tiers_[2].spacing / side;
    std::vector<double> x;
    std::vector<double> z;
    for (int at = 0; at < side * side; ++at) {
        const int row = at / side;
        x.push_back(std::floor(home.x + (at % side - 0.5 * side) * pitch));
        z.push_back(std::floor(home.z + (row - 0.5 * side) * pitch));
    }
    TerraneSpawn best{0, 0, yaw};
    double furthest = -1e18;
    for (const Slice& slice : survey(2, x, z))
        if (const double toward = dx * x[slice.place] + dz * z[slice.place];
            slice.randomBits == home.randomBits && slice.outward < 0.96f && toward > furthest) {
            furthest = toward;
            best.x = floorToInt(x[slice.place]);
            best.z = floorToInt(z[slice.place]);
        }
    return best;
}

} // namespace islands
