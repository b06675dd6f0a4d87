#pragma once

#include "lod/map.hpp"

namespace terrane {

/// One column of the land, without the voxel layers.
struct ColumnSample {
    std::int16_t ground = TERRANE_LOD_NONE;
    bool isUnderwater = false;
    std::uint32_t biome = 0;
    Block top{};
    float field = 0;

    bool hasGround() const { return ground != TERRANE_LOD_NONE; }
};

/// The column under each pixel of a map, row by row. They lie a power of two apart, and no further than the pixels do.
struct ColumnGrid {
    int size = 0, step = 1;
    /// These hold the x and the z of the columns.
    std::vector<int> xs{}, zs{};
    std::vector<ColumnSample> samples{};

    /// `field` is the number of one to sample too, or 0. Throws if the generator fails, or on a stop request.
    static ColumnGrid of(const Generator& generator, const MapRequest& request, std::uint32_t field,
                         const JobControl& job);

    /// Beyond the grid, its edge goes on.
    const ColumnSample& at(int x, int z) const
    {
        return samples[static_cast<std::size_t>(std::clamp(z, 0, size - 1)) * size + std::clamp(x, 0, size - 1)];
    }
    /// Returns how much the ground rises in a metre toward the east and the south.
    glm::vec2 slopeAt(int x, int z) const;
};

} // namespace terrane
