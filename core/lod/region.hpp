#pragma once

#include "landscape/area.hpp"
#include "voxel/space.hpp"

#include <terrane/lod_source.hpp>

#include <glm/geometric.hpp>

namespace terrane {

using sdk::LodSource;

inline constexpr int regionSide = TERRANE_LOD_SIDE;
inline constexpr int regionArea = TERRANE_LOD_CELLS;
inline constexpr int coarsestLevel = 10;
/// Cells wider than this many metres show a canopy instead of single trees.
inline constexpr int widestCellWithTrees = 4;

/// A region is 64 x 64 cells of 2^level metres. x and z count regions.
struct RegionPos {
    int level = 0, x = 0, z = 0;

    int cellSize() const { return 1 << level; }
    int size() const { return regionSide << level; }
    glm::dvec2 centre() const { return (glm::dvec2(x, z) + 0.5) * static_cast<double>(size()); }
    /// Returns the horizontal distance to the region's nearest point.
    double distanceTo(glm::dvec2 place) const
    {
        return glm::length(glm::max(glm::abs(centre() - place) - size() / 2.0, 0.0));
    }
    /// Returns the area from the first sampled pillar to the last.
    Area sampledArea() const
    {
        const glm::ivec2 corner = glm::ivec2(x, z) * size();
        return {corner, corner + size() - cellSize()};
    }
    int cellAt(glm::ivec2 place) const
    {
        return (place.x >> level & (regionSide - 1)) + regionSide * (place.y >> level & (regionSide - 1));
    }
    ColumnPos firstColumn() const { return {x << (level + 1), z << (level + 1)}; }
    ColumnPos lastColumn() const { return {((x + 1) << (level + 1)) - 1, ((z + 1) << (level + 1)) - 1}; }
    static RegionPos holding(ColumnPos column, int level)
    {
        return {level, column.x >> (level + 1), column.z >> (level + 1)};
    }

    bool holds(ColumnPos column) const { return holding(column, level) == *this; }

    auto operator<=>(const RegionPos&) const = default;
    friend std::size_t hash_value(RegionPos at)
    {
        return hash_value(ColumnPos{at.x, at.z}) * 16 + static_cast<std::size_t>(at.level);
    }
};

/// The `dimmedBy` functions approximate how the near view dims sky light on its way down.
constexpr int dimmedByWater(int sky, int depth)
{
    return std::max(sky - depth, 0);
}
constexpr int dimmedByLeaves(int sky)
{
    return std::min(sky, 13);
}
/// Light still comes in from the side under a narrow roof.
constexpr int dimmedByRoof(int sky, int cellSize)
{
    return std::min(sky, cellSize <= 2 ? 8 : 2);
}

} // namespace terrane
