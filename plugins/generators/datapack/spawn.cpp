#include "datapack/spawn.hpp"

#include <numbers>
#include <ranges>

namespace terrane::worldgen {
namespace {

/// Returns how badly a place's climate suits the spawn, or among equally good ones, how far out it lies.
double unfitness(const Router& router, Evaluator<double>& evaluator, int x, int z)
{
    evaluator.setColumns({x & ~3}, {z & ~3}, 1);
    evaluator.setHeight(0);
    double least = std::numeric_limits<double>::infinity();
    for (const auto& target : router.spawnTargets) {
        double sum = 0;
        for (const auto& [node, range] : target)
            sum += static_cast<double>(range.squaredGap(climateValueOf(evaluator.values(node)[0])));
        least = std::min(least, sum);
    }
    return least * 2048 * 2048 + 1.0 * x * x + 1.0 * z * z;
}

/// The game searches in wide rings, and then in narrow ones around the best place.
TerraneSpawn searchClimate(const Router& router, Evaluator<double>& evaluator)
{
    TerraneSpawn best{};
    double least = unfitness(router, evaluator, 0, 0);
    for (const auto& [reach, spacing] : {std::pair(2048, 512), std::pair(512, 32)}) {
        const TerraneSpawn middle = best;
        for (int radius = spacing; radius <= reach; radius += spacing)
            for (int step = 0; step * spacing <= 2 * std::numbers::pi * radius; ++step) {
                const double angle = 1.0 * step * spacing / radius;
                // Rounding to float hides the last bits, in which systems differ.
                const int x = middle.x + static_cast<int>(static_cast<float>(std::sin(angle) * radius));
                const int z = middle.z + static_cast<int>(static_cast<float>(std::cos(angle) * radius));
                if (const double score = unfitness(router, evaluator, x, z); score < least) {
                    least = score;
                    best = {x, z, 0};
                }
            }
    }
    return best;
}

} // namespace

TerraneSpawn findSpawn(const Terrain& terrain, Evaluator<double>& evaluator, FarPainter& painter)
{
    const TerraneSpawn wanted =
        terrain.router.spawnTargets.empty() ? TerraneSpawn{} : searchClimate(terrain.router, evaluator);
    constexpr int half = sdk::Tile::side / 2;
    for (const int step : {8, 128}) {
        const int x = (wanted.x & ~7) - half * step;
        const int z = (wanted.z & ~7) - half * step;
        painter.shape(x, z, step);
        const auto distance = [&](int at) {
            const int i = at % sdk::Tile::side;
            const int j = at / sdk::Tile::side;
            return painter.dryGround(i, j) ? (i - half) * (i - half) + (j - half) * (j - half) : INT32_MAX;
        };
        if (const int at = std::ranges::min(std::views::iota(0, sdk::Tile::area), {}, distance);
            distance(at) != INT32_MAX)
            return {x + at % sdk::Tile::side * step, z + at / sdk::Tile::side * step, 0};
    }
    return wanted;
}

} // namespace terrane::worldgen
