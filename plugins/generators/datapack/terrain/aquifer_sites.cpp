#include "datapack/terrain/aquifer_sites.hpp"

#include "datapack/noise/places.hpp"

#include <ranges>

namespace terrane::worldgen {
namespace {

using Site = AquiferSites::Site;

constexpr int dryLevel = -32512;
/// The ground lies about this far above the rough surface.
constexpr int groundMargin = 8;

/// A site that lies too deep for the surface to settle its table.
struct BuriedSite {
    Site* site;
    int lowestSurface;
    /// Runs from 1 just under the sea to 0 deep down or under dry land.
    double seepage;
    /// Says for the exact and the gridded place whether the site is dry, partly flooded or flooded.
    std::array<int, 2> flooding{};
};

/// Sets the site's tables, or returns what is needed to.
std::optional<BuriedSite> settleBySurface(Site& site, const Router& router, RoughSurface::Reader& surface)
{
    constexpr auto chunks = std::to_array<std::pair<int, int>>({{0, 0},
                                                                {-2, -1},
                                                                {-1, -1},
                                                                {0, -1},
                                                                {1, -1},
                                                                {-3, 0},
                                                                {-2, 0},
                                                                {-1, 0},
                                                                {1, 0},
                                                                {-2, 1},
                                                                {-1, 1},
                                                                {0, 1},
                                                                {1, 1}});
    site.tables.fill(WaterTable::usualAt(router, site.y));
    int lowest = INT32_MAX;
    bool isUnderSea = false;
    for (const auto& [dx, dz] : chunks) {
        const int rough = surface.at(site.x + 16 * dx, site.z + 16 * dz);
        // The game's sum overflows where there is no surface.
        const int ground = rough == noRoughSurface ? -rough : rough + groundMargin;
        const WaterTable sea = WaterTable::usualAt(router, ground);
        if (dx == 0 && dz == 0) {
            if (site.y - AquiferSites::cellHeight > ground)
                return std::nullopt;
            isUnderSea = sea.at(ground) != air;
        }
        if (site.y + AquiferSites::cellHeight > ground && sea.at(ground) != air) {
            site.tables.fill(sea);
            return std::nullopt;
        }
        lowest = std::min(lowest, rough);
    }
    return BuriedSite{&site, lowest,
                      isUnderSea ? 1 - std::clamp((lowest + groundMargin - site.y) / 64.0, 0.0, 1.0) : 0};
}

/// Calls `use` with each site and a node's value there. The site's place is first divided by `unit`.
void sampleSites(Evaluator<double>& evaluator, NodeId node, std::span<BuriedSite> sites, std::array<int, 3> unit,
                 const auto& use)
{
    for (const std::span<BuriedSite> batch : sites | std::views::chunk(laneCount)) {
        std::array<Lanes<int>, 3> places{};
        for (const auto [lane, buried] : batch | std::views::enumerate) {
            places[0][lane] = floorDivide(buried.site->x, unit[0]);
            places[1][lane] = floorDivide(buried.site->y, unit[1]);
            places[2][lane] = floorDivide(buried.site->z, unit[2]);
        }
        evaluator.setColumns(places[0], places[2], static_cast<int>(batch.size()));
        evaluator.setHeights(places[1]);
        const Lanes<double>& values = evaluator.values(node);
        for (const auto [lane, buried] : batch | std::views::enumerate)
            use(buried, values[lane]);
    }
}

void settleBuried(std::vector<BuriedSite> sites, const Router& router, const Router::Aquifers& nodes,
                  Evaluator<double>& evaluator)
{
    for (int reading = 0; reading < 2; ++reading)
        sampleSites(evaluator, nodes.floodedness[reading], sites, {1, 1, 1}, [&](BuriedSite& buried, double value) {
            const double floodedness = std::clamp(value, -1.0, 1.0);
            const double depth = 1 - buried.seepage;
            buried.flooding[reading] =
                int{floodedness > -0.8 + depth * (0.4 + 0.8)} + int{floodedness > -0.3 + depth * (0.8 + 0.3)};
            if (buried.flooding[reading] == 0)
                buried.site->tables[reading].level = dryLevel;
        });
    std::erase_if(sites, [](const BuriedSite& buried) { return buried.flooding == std::array{0, 0}; });
    sampleSites(evaluator, nodes.spread, sites, {16, 40, 16}, [](const BuriedSite& buried, double spread) {
        const int level = roundDown(buried.site->y, 40) + 20 + 3 * roughHeightOf(spread * 10 / 3);
        for (int reading = 0; reading < 2; ++reading)
            if (buried.flooding[reading] == 1)
                buried.site->tables[reading].level = std::min(level, buried.lowestSurface);
    });
    for (int reading = 0; reading < 2; ++reading)
        sampleSites(evaluator, nodes.exclusion[reading], sites, {1, 1, 1}, [&](const BuriedSite& buried, double value) {
            if (value > 0)
                buried.site->tables[reading].level = dryLevel;
        });
    sampleSites(evaluator, nodes.lava, sites, {64, 40, 64}, [&](const BuriedSite& buried, double value) {
        for (WaterTable& table : buried.site->tables)
            if (table.level <= -10 && table.level != dryLevel && std::abs(value) > 0.3)
                table.fluid = router.lava;
    });
}

} // namespace

AquiferSites::AquiferSites(const Router& router, const Router::Aquifers& nodes, const RandomFactory& factory, int x,
                           int z, RoughSurface::Reader& surface, Evaluator<double>& evaluator)
    : firstLayer_(floorDivide(router.levels.minY + 1, cellHeight) - 1)
{
    int highest = router.levels.minY;
    for (int j = 0; j < 3 * side; ++j)
        for (int i = 0; i < 3 * side; ++i)
            highest =
                std::max(highest, surface.at(x + 16 * (i / 3 - 1) + 4 * (i % 3), z + 16 * (j / 3 - 1) + 4 * (j % 3)));
    // A block sees the layers below and above its own.
    const int lastLayer = std::min(floorDivide(highest + groundMargin + cellHeight, cellHeight) + 2,
                                   floorDivide(router.levels.maxY() + 1, cellHeight) + 1);
    for (int layer = firstLayer_; layer <= lastLayer; ++layer)
        for (int j = (z >> 4) - 1; j < (z >> 4) - 1 + side; ++j)
            for (int i = (x >> 4) - 1; i < (x >> 4) - 1 + side; ++i) {
                Random random = factory.at(i, layer, j);
                sites_.push_back(
                    {16 * i + random.below(10), cellHeight * layer + random.below(9), 16 * j + random.below(10), {}});
            }
    std::vector<BuriedSite> buried;
    for (Site& site : sites_)
        if (const std::optional<BuriedSite> open = settleBySurface(site, router, surface))
            buried.push_back(*open);
    settleBuried(std::move(buried), router, nodes, evaluator);
}

} // namespace terrane::worldgen
