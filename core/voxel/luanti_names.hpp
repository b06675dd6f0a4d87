#pragma once

// Converts between the nodes of Luanti's Minetest Game and Minecraft's blocks.

#include "voxel/block.hpp"

#include <optional>

namespace terrane {

/// Returns nothing for a block that is not a known node.
std::optional<Block> minecraftBlockLike(Block node);
struct LuantiNode {
    std::string name;
    int param2 = 0;
};

/// Keeps the block's orientation. Returns nothing if Minetest Game has no such material.
std::optional<LuantiNode> luantiNodeLike(Block block);

} // namespace terrane
