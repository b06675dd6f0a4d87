#pragma once

#include "voxel/block_look.hpp"

#include <functional>
#include <optional>

namespace terrane {

/// From the material in its name, its shape and its properties. Nothing if its name tells nothing.
std::optional<BlockLook> recognisedLookOf(Block block);
/// That, or else a colour of its own. Any thread.
BlockLook builtInLookOf(Block block);

/// Every block of the newest release, with the usual materials first.
std::vector<std::string> builtInNames();

/// Weighted as the eye does.
int squaredColourGap(Colour one, Colour other);
/// Returns the plain, solid Minecraft block that looks most like a colour, among those that `isAvailable` lets pass.
Block nearestSolidBlock(Colour colour, const std::function<bool(Block)>& isAvailable);

} // namespace terrane
