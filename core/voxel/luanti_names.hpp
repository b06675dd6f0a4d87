#pragma once

// Between the nodes of Luanti's Minetest Game and Minecraft's blocks.

#include "voxel/block.hpp"

#include <optional>

namespace terrane {

/// Nothing for a block that is not one of those nodes.
std::optional<Block> minecraftBlockLike(Block node);
struct LuantiNode {
    std::string name;
    int param2 = 0;
};

/// Nothing if Minetest Game has no such material. It lies the way that the block does.
std::optional<LuantiNode> luantiNodeLike(Block block);

} // namespace terrane
