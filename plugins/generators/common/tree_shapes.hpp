#pragma once

#include <terrane/random.hpp>
#include <terrane/tile.hpp>

namespace common {

enum class Tree : std::uint8_t { None, Oak, GreatOak, Birch, Spruce, Jungle, Acacia, Cherry, Willow, Cactus };
inline constexpr std::size_t treeKindCount = 10;

/// No part of a tree is further than this from its foot, along x or z.
inline constexpr int treeReach = 7;

struct Voxel {
    int x, y, z;
};

/// Draws the part of a tree that lies on the tile's columns. `foot` is its lowest log, in the world.
void drawTree(terrane::sdk::Tile& tile, Tree tree, Voxel foot, terrane::sdk::Block log, terrane::sdk::Block leaves,
              terrane::sdk::Random random);

} // namespace common
