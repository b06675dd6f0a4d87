#pragma once

// Between the nodes of Luanti's Minetest Game and Minecraft's blocks.

#include "voxel/block.hpp"

#include <optional>

namespace terrane {

/// Nothing for a block that is not one of those nodes.
std::optional<Block> minecraftBlockLike(Block node);
/// Nothing if Minetest Game has no such material. Which way it faces is not kept.
std::optional<std::string> luantiNodeLike(Block block);

} // namespace terrane
