#pragma once

#include "sculpture.hpp"

namespace common {

/// Names a kind of tree, or of another thing that stands in a landscape.
enum class Species : std::uint8_t {
    Oak,
    Birch,
    Cherry,
    Acacia,
    Spruce,
    Pine,
    Palm,
    DeadTree,
    Bush,
    Boulder,
    FallenLog,
    Willow,
    Kapok,
    Cactus,
    Juniper,
};

/// The size is a tree's height, or another thing's length, in metres. Each seed gives another shape.
Sculpture sculpt(Species species, double size, std::uint64_t seed);

} // namespace common
