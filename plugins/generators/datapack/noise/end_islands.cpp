#include "datapack/noise/end_islands.hpp"

#include "datapack/noise/places.hpp"

#include <cmath>

namespace terrane::worldgen {
namespace {

/// Both count chunks.
constexpr int islandReach = 12, patchSide = 32;

Random islandRandom(std::uint64_t seed)
{
    Random random = Random::legacy(seed);
    random.skip(17292);
    return random;
}

float coneAt(float squaredDistance, float steepness)
{
    return std::clamp(100 - std::sqrt(squaredDistance) * steepness, -100.0f, 80.0f);
}

} // namespace

EndIslands::EndIslands(std::uint64_t seed) : noise_(islandRandom(seed)) {}

EndIslands::Patch EndIslands::islandsIn(int patchX, int patchZ) const
{
    Patch islands;
    for (int x = patchX * patchSide; x < (patchX + 1) * patchSide; ++x)
        for (int z = patchZ * patchSide; z < (patchZ + 1) * patchSide; ++z)
            if (std::int64_t{x} * x + std::int64_t{z} * z > 4096 && noise_.at(x, z) < -0.9f) {
                const float mixed = std::abs(static_cast<float>(x)) * 3439 + std::abs(static_cast<float>(z)) * 147;
                islands.push_back({x, z, std::fmod(mixed, 13.0f) + 9});
            }
    return islands;
}

void EndIslands::sample(const Points& points, bool withMiddle, Lanes<double>& values) const
{
    std::array<int, 4> held{1, 0, 1, 0};
    Patch near;
    for (int lane = 0; lane < points.count; ++lane) {
        // The game's divisions round towards zero here.
        const int x = static_cast<int>(points.x[lane]) / 8;
        const int z = static_cast<int>(points.z[lane]) / 8;
        const std::array patches{
            floorDivide(x / 2 - islandReach, patchSide), floorDivide(x / 2 + islandReach, patchSide),
            floorDivide(z / 2 - islandReach, patchSide), floorDivide(z / 2 + islandReach, patchSide)};
        if (std::exchange(held, patches) != patches) {
            near.clear();
            for (int patchX = patches[0]; patchX <= patches[1]; ++patchX)
                for (int patchZ = patches[2]; patchZ <= patches[3]; ++patchZ)
                    near.append_range(
                        *patches_.get(keyOfPlace(patchX, patchZ), [&] { return islandsIn(patchX, patchZ); }));
        }
        // The game's sum overflows far out, and the root of a negative one leaves rings without land.
        const auto squared = static_cast<std::int32_t>(std::int64_t{x} * x + std::int64_t{z} * z);
        if (withMiddle && squared < 0) {
            values[lane] = std::numeric_limits<double>::quiet_NaN();
            continue;
        }
        float height = withMiddle ? coneAt(static_cast<float>(squared), 8) : -100;
        for (const auto& [chunkX, chunkZ, steepness] : near)
            if (std::abs(chunkX - x / 2) <= islandReach && std::abs(chunkZ - z / 2) <= islandReach) {
                const auto dx = static_cast<float>(x - 2 * chunkX);
                const auto dz = static_cast<float>(z - 2 * chunkZ);
                height = std::max(height, coneAt(dx * dx + dz * dz, steepness));
            }
        values[lane] = (height - 8.0) / 128;
    }
}

} // namespace terrane::worldgen
