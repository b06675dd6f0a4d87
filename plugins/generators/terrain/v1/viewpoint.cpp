#include "viewpoint.hpp"

#include "common/dressing/biomes.hpp"

#include <algorithm>

namespace terrain::v1 {
namespace {

constexpr int side = 160;
constexpr int searchSpacing = 44;
/// The distance is in samples.
constexpr int sight = 24;

struct Heading {
    int dx, dz;
    float yaw;
};

constexpr std::array<Heading, 8> headings{
    {{0, -1, 0}, {1, -1, 45}, {1, 0, 90}, {1, 1, 135}, {0, 1, 180}, {-1, 1, 225}, {-1, 0, 270}, {-1, -1, 315}}};

constexpr float bestPossible = 24 + 45 + 15;

/// Rewards falling ground in front, water in the middle distance, and high land behind. Stops early if the view cannot
/// reach `toBeat`.
float rateView(std::span<const Site> sites, std::span<const float> trees, int from, Heading heading, float toBeat)
{
    const float eye = sites[from].height;
    float water = 0;
    float rise = 0;
    float blocked = 0;
    const float height = 0.5f * minOf(eye, 30);
    for (int along = 1; along <= sight; ++along) {
        if ((along > 12 ? minOf(water, 24) : 24) + 45 + height - blocked < toBeat)
            break;
        const int at = from + along * (heading.dx + side * heading.dz);
        const Site& site = sites[at];
        if (along <= 7)
            blocked += maxOf(site.height - eye + 4, 0);
        if (along <= 2)
            blocked += 10 * trees[at];
        if (along <= 12 && site.bank < 10 && site.height < 2)
            water += 5;
        else if (along <= 12 && site.height < 0)
            water += 4;
        rise = maxOf(rise, site.height - eye);
    }
    return minOf(water, 24) + 0.3f * minOf(rise, 150) + height - blocked;
}

bool isPleasant(const Site& site, float trees)
{
    return site.height >= 2 && site.steepness < 0.5f && trees < 0.08f && traitsOf(biomeAt(site, 0)).grass > 0.05f;
}

} // namespace

TerraneSpawn findViewpoint(const Landform& landform)
{
    TerraneSpawn best{};
    float bestRating = -1e9f;
    constexpr float dry = -1e6f;
    // A world of mostly sea may need a wider search.
    for (int stretch = 1; stretch <= 16 && bestRating < dry; stretch *= 4) {
        std::vector<double> x;
        std::vector<double> z;
        for (int at = 0; at < side * side; ++at) {
            const int row = at / side;
            x.push_back((at % side - side / 2.0) * searchSpacing * stretch);
            z.push_back((row - side / 2.0) * searchSpacing * stretch);
        }
        const std::vector<Site> sites = landform.survey(x, z);
        std::vector<float> trees(sites.size());
        std::ranges::transform(sites, trees.begin(),
                               [](const Site& site) { return treeChance(site, biomeAt(site, 0)); });
        for (int row = sight; row < side - sight; ++row)
            for (int at = row * side + sight; at < (row + 1) * side - sight; ++at) {
                const float penalty = isPleasant(sites[at], trees[at]) ? 0.0f : 25 + 20 * sites[at].steepness;
                if (sites[at].height < 1 || bestPossible - penalty < bestRating)
                    continue;
                for (const Heading heading : headings)
                    if (const float rating = rateView(sites, trees, at, heading, bestRating + penalty) - penalty;
                        rating > bestRating) {
                        bestRating = rating;
                        best = {static_cast<int>(x[at]), static_cast<int>(z[at]), heading.yaw};
                    }
            }
    }
    return best;
}

} // namespace terrain::v1
