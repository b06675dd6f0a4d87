#include "viewpoint.hpp"

#include <numbers>

namespace terrain {
namespace {

constexpr int searchSide = 132, searchSpacing = 40;
/// The distance is in samples.
constexpr int searchSight = 30;

/// What a view needs to know of a place.
struct Sight {
    /// The top includes water and trees.
    float ground, top;
    /// It is worth this much to see the place.
    float beauty;
    /// It is worth this much to stand there, and is very negative in water.
    float comfort;
};

Sight sightOf(const Spot& spot, const Woodland& woodland)
{
    const Biome biome = spot.biome(0);
    const float trees = woodland.chanceAt(spot, biome);
    if (spot.isUnderWater() || spot.bank < 4) {
        const float river = spot.bank < 4 && spot.inland > 0 ? 3.0f : 0.45f;
        return {spot.height, maxOf(spot.height, spot.water), spot.isFalling ? 12 : river, -1e7f};
    }
    const bool isGreen = traitsOf(biome).grass > 0.05f;
    const bool isOpen = spot.steepness < 0.5f && !spot.isRock() && trees < 0.08f && spot.height >= 2;
    return {spot.height, spot.height + 14 * minOf(3 * trees, 1),
            (spot.exposed > 6 ? 1.5f : 0) + minOf(trees, 0.5f) + (spot.bank < 22 ? 1.5f : 0) +
                (spot.altitude > 0.5f ? 1.5f : 0),
            (isOpen ? 0.0f : -40.0f) + (isGreen ? 0.0f : -30.0f)};
}

/// Rewards water and cliffs that can be seen, a high skyline far off, and nothing in the way close by.
float rateView(std::span<const Sight> sights, int from, int step, float metres)
{
    constexpr float eyeHeight = 16;
    const float eye = sights[from].ground + eyeHeight;
    float skyline = -9;
    float nearSkyline = -9;
    float beauty = 0;
    for (int along = 1; along <= searchSight; ++along) {
        const Sight& sight = sights[from + along * step];
        const float rise = (sight.top - eye) / (metres * static_cast<float>(along));
        if (rise > skyline - 0.01f)
            beauty += sight.beauty * (along <= 10 ? 1 : 0.45f);
        skyline = maxOf(skyline, rise);
        nearSkyline = along <= 5 ? skyline : nearSkyline;
    }
    // People start by building on what is in front of them.
    const float ashore = sights[from + step].ground < 1 ? -9.0f : 0.0f;
    return ashore + minOf(beauty, 18) + 90 * minOf(skyline, 0.22f) - 120 * maxOf(nearSkyline + 0.07f, 0);
}

struct RatedView {
    float rating;
    TerraneSpawn spawn;
};

/// Any place on land has a higher rating.
constexpr float dry = -1e6f;

RatedView bestViewFrom(std::span<const Sight> sights, int at, float spacing, TerraneSpawn place)
{
    // These lead north, north-east and so on.
    constexpr std::array steps{-searchSide, 1 - searchSide, 1,  1 + searchSide,
                               searchSide,  searchSide - 1, -1, -1 - searchSide};
    std::array<float, steps.size()> ratings{};
    for (std::size_t way = 0; way < steps.size(); ++way)
        ratings[way] = rateView(sights, at, steps[way], spacing * (way % 2 == 0 ? 1 : std::numbers::sqrt2_v<float>));
    // The picture is wide enough to show the two headings beside the chosen one.
    RatedView best{dry, place};
    for (std::size_t way = 0; way < steps.size(); ++way)
        if (const float rating = sights[at].comfort + ratings[way] +
                                 0.4f * (ratings[(way + 1) % steps.size()] + ratings[(way + 7) % steps.size()]);
            rating > best.rating) {
            best.rating = rating;
            best.spawn.yaw = 45 * static_cast<float>(way);
        }
    return best;
}

/// The search is too coarse to see single trees, so the best views are tried again for trees and rocks that would hide
/// them.
TerraneSpawn clearestOf(std::vector<RatedView> views, const Landform& landform, const Woodland& woodland)
{
    constexpr std::size_t finalists = 40;
    constexpr int reach = 16;
    constexpr int spacing = 8;
    constexpr int places = (2 * reach / spacing + 1) * (2 * reach / spacing + 1);
    std::ranges::stable_sort(views, std::greater(), &RatedView::rating);
    views.resize(std::min(views.size(), finalists));
    std::vector<double> x;
    std::vector<double> z;
    for (const RatedView& view : views)
        for (int south = -reach; south <= reach; south += spacing)
            for (int east = -reach; east <= reach; east += spacing) {
                x.push_back(view.spawn.x + east);
                z.push_back(view.spawn.z + south);
            }
    const std::vector<Spot> spots = landform.survey(x, z);
    for (std::size_t at = 0; at < spots.size(); ++at)
        views[at / places].rating -=
            9 * woodland.chanceAt(spots[at], spots[at].biome(0)) + 2.5f * spots[at].outcrop +
            0.3f * maxOf(spots[at].height - spots[at / places * places + places / 2].height - 3, 0);
    return std::ranges::max(views, {}, &RatedView::rating).spawn;
}

} // namespace

TerraneSpawn findViewpoint(const Landform& landform, const Woodland& woodland)
{
    std::vector<RatedView> views;

    // A world of mostly sea may need a wider search.
    for (int stretch = 1; stretch <= 16 && views.empty(); stretch *= 4) {
        std::vector<double> x;
        std::vector<double> z;
        for (int row = -searchSide / 2; row < searchSide / 2; ++row)
            for (int column = -searchSide / 2; column < searchSide / 2; ++column) {
                x.push_back(column * searchSpacing * stretch);
                z.push_back(row * searchSpacing * stretch);
            }
        std::vector<Sight> sights;
        for (const Spot& spot : landform.survey(x, z))
            sights.push_back(sightOf(spot, woodland));
        for (int row = searchSight; row < searchSide - searchSight; ++row)
            for (int at = row * searchSide + searchSight; at < (row + 1) * searchSide - searchSight; ++at) {
                if (sights[at].comfort < dry || (sights[at].comfort < -35 && !views.empty()))
                    continue;
                views.push_back(bestViewFrom(sights, at, static_cast<float>(searchSpacing * stretch),
                                             {static_cast<int>(x[at]), static_cast<int>(z[at]), 0}));
            }
    }
    return views.empty() ? TerraneSpawn() : clearestOf(std::move(views), landform, woodland);
}

} // namespace terrain
