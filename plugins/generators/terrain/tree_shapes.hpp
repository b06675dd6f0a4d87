#pragma once

#include "biomes.hpp"

#include <terrane/tile.hpp>

namespace terrain {

/// No part of a tree is further than this from its foot, along x or z.
inline constexpr int treeReach = 7;

struct Voxel {
    int x, y, z;
};

/// Draws the part of a tree that lies on the tile's columns. `foot` is its lowest log, in the world.
void drawTree(terrane::sdk::Tile& tile, Tree tree, Voxel foot, terrane::sdk::Block log, terrane::sdk::Block leaves,
              terrane::sdk::Random random);

} // namespace terrain
