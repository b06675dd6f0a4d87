#pragma once

#include "voxel/space.hpp"

#include <array>
#include <cstdint>

namespace terrane {

/// Bounds the heights in each square of 4 x 4 cells of a far quadrant, so that a renderer can tell what hills hide.
struct FarRelief {
    static constexpr int cells = 4, side = chunkSide / cells;
    static constexpr std::int16_t none = INT16_MIN;

    struct Square {
        /// Every cell is opaque from the world's floor up to here, or this is `none`.
        std::int16_t solidTop = INT16_MAX;
        /// No quad reaches above this. It is `none` if there is no quad.
        std::int16_t top = none;
    };

    Square& around(glm::ivec2 cell) { return squares[cell.x / cells + side * (cell.y / cells)]; }

    /// The index is x + side * z.
    std::array<Square, std::size_t{side} * side> squares;
};

} // namespace terrane
