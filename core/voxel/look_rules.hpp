#pragma once

#include "voxel/block_look.hpp"

#include <optional>

namespace terrane {

/// From the material in its name, its shape and its properties. Nothing if its name tells nothing.
std::optional<BlockLook> recognisedLookOf(Block block);
/// That, or else a colour of its own. Any thread.
BlockLook builtInLookOf(Block block);

/// The materials, and their most usual shapes.
std::vector<std::string> builtInNames();

/// Weighted as the eye does.
int squaredColourGap(Colour one, Colour other);
/// The plain, solid Minecraft block that looks most like a colour.
Block nearestSolidBlock(Colour colour);

} // namespace terrane
