#include "viewpoint.hpp"

#include "biomes.hpp"

#include <algorithm>

namespace terrain {
namespace {

constexpr int side = 160;
constexpr int spacing = 44;
/// In samples.
constexpr int sight = 12;

struct Heading {
    int dx, dz;
    float yaw;
};

constexpr std::array<Heading, 8> headings{
    {{0, -1, 0}, {1, -1, 45}, {1, 0, 90}, {1, 1, 135}, {0, 1, 180}, {-1, 1, 225}, {-1, 0, 270}, {-1, -1, 315}}};

float rateView(std::span<const Site> sites, int from, Heading heading)
{
    const float eye = sites[from].height;
    float water = 0;
    float rise = 0;
    float blocked = 0;
    float trees = 0;
    for (int along = 1; along <= sight; ++along) {
        const Site& site = sites[from + along * (heading.dx + side * heading.dz)];
        const auto metres = static_cast<float>(along * spacing);
        if (along <= 2)
            blocked += greater(site.height - eye + 4, 0);
        if (along <= 4) {
            water = greater(water, site.height < 0 || site.bank < 8 ? 1.0f : 0.0f);
            trees = greater(trees, lesser(treeChance(site, biomeAt(site, 0)), 0.4f));
        }
        rise = greater(rise, (site.height - eye) / (metres + 200));
    }
    return 14 * water + 110 * lesser(rise, 0.3f) + 15 * trees - blocked + 0.35f * lesser(eye, 25);
}

bool isPleasant(const Site& site)
{
    const Biome biome = biomeAt(site, 0);
    return site.height >= 2 && site.steepness < 0.5f && treeChance(site, biome) < 0.08f &&
           traitsOf(biome).grass > 0.05f;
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
            x.push_back((at % side - side / 2.0) * spacing * stretch);
            z.push_back((row - side / 2.0) * spacing * stretch);
        }
        const std::vector<Site> sites = landform.survey(x, z);
        for (int row = sight; row < side - sight; ++row)
            for (int at = row * side + sight; at < (row + 1) * side - sight; ++at) {
                if (sites[at].height < 1)
                    continue;
                const float penalty = isPleasant(sites[at]) ? 0.0f : 25 + 20 * sites[at].steepness;
                for (const Heading heading : headings)
                    if (const float rating = rateView(sites, at, heading) - penalty; rating > bestRating) {
                        bestRating = rating;
                        best = {static_cast<int>(x[at]), static_cast<int>(z[at]), heading.yaw};
                    }
            }
    }
    return best;
}

} // namespace terrain
