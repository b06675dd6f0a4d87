#pragma once

#include "lod/region.hpp"
#include "mesh/mesh_update.hpp"

namespace terrane {

/// What a stream hands over at once: a column of blocks at `voxelLevel`, or else a quadrant of a far region.
struct Square {
    int level = voxelLevel, x = 0, z = 0;

    auto operator<=>(const Square&) const = default;
    bool hasBlocks() const { return level == voxelLevel; }
    int side() const { return chunkSide << std::max(level, 0); }
    Area area() const { return {glm::ivec2(x, z) * side(), glm::ivec2(x + 1, z + 1) * side() - 1}; }
    /// Returns the square of a far level, no finer than its own, that holds it.
    Square within(int coarser) const
    {
        return {coarser, x >> (coarser - std::max(level, 0)), z >> (coarser - std::max(level, 0))};
    }
    std::uint64_t key() const
    {
        constexpr std::uint64_t mask = (1 << 28) - 1;
        return static_cast<std::uint64_t>(level + 2) << 56 | (static_cast<std::uint64_t>(x) & mask) << 28 |
               (static_cast<std::uint64_t>(z) & mask);
    }
};

struct Viewer {
    glm::dvec2 place;
    double blockDistance, farDistance;
};

struct SquarePlan {
    /// No two overlap. Those that look largest to a viewer come first.
    std::vector<Square> squares;
    /// Whether `maxColumns` left out blocks that a viewer wants.
    bool isCut = false;

    /// The furthest squares of blocks beyond `maxColumns` become far squares, where a viewer wants those.
    static SquarePlan around(std::span<const Viewer> viewers, std::size_t maxColumns);
};

} // namespace terrane
