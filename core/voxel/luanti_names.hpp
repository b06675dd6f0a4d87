#pragma once

// Converts between the nodes of Luanti's Minetest Game and Minecraft's blocks.

#include "voxel/param2.hpp"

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
/// Returns the `param2` that turns a node of that kind as a Minecraft block is turned.
int param2Like(Block block, Param2Kind kind);

} // namespace terrane
