#include "datapack/biomes/biome_grid.hpp"

namespace terrane::worldgen {

std::array<double, 3> jitterOf(std::uint64_t zoomKey, int cellX, int cellY, int cellZ)
{
    std::uint64_t state = zoomKey;
    const auto step = [&](auto value) {
        state = state * (state * 6364136223846793005 + 1442695040888963407) + static_cast<std::uint64_t>(value);
    };
    for (const std::int64_t value : {cellX, cellY, cellZ, cellX, cellY, cellZ})
        step(value);
    std::array<double, 3> jitter{};
    for (double& along : jitter) {
        along = (static_cast<int>(state >> 24 & 1023) / 1024.0 - 0.5) * 0.9;
        step(zoomKey);
    }
    return jitter;
}

BiomeGrid::BiomeGrid(int x, int z, int minY, int height, std::uint64_t zoomKey)
    : firstX_((x >> 2) - 1),
      firstY_(minY >> 2),
      firstZ_((z >> 2) - 1),
      layers_(height / 4),
      zoomKey_(zoomKey),
      cells_(static_cast<std::size_t>(side * side * layers_))
{
}

BiomeId BiomeGrid::at(int x, int y, int z) const
{
    const int cellX = (x - 2) >> 2;
    const int cellY = (y - 2) >> 2;
    const int cellZ = (z - 2) >> 2;
    std::array<BiomeId, 8> around{};
    bool isUniform = true;
    for (int corner = 0; corner < 8; ++corner) {
        around[corner] = cell(cellX + (corner >> 2), cellY + (corner >> 1 & 1), cellZ + (corner & 1));
        isUniform &= around[corner] == around[0];
    }
    BiomeId nearest = around[0];
    double least = std::numeric_limits<double>::infinity();
    for (int corner = 0; corner < 8 && !isUniform; ++corner) {
        const int i = corner >> 2;
        const int k = corner >> 1 & 1;
        const int j = corner & 1;
        const std::array<double, 3> jitter = jitterOf(zoomKey_, cellX + i, cellY + k, cellZ + j);
        const double dx = ((x - 2) & 3) / 4.0 - i + jitter[0];
        const double dy = ((y - 2) & 3) / 4.0 - k + jitter[1];
        const double dz = ((z - 2) & 3) / 4.0 - j + jitter[2];
        if (const double distance = dz * dz + dy * dy + dx * dx; distance < least) {
            least = distance;
            nearest = around[corner];
        }
    }
    return nearest;
}

} // namespace terrane::worldgen
