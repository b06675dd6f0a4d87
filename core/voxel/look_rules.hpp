#pragma once

#include "voxel/block_look.hpp"

#include <functional>
#include <optional>

namespace terrane {

/// Derives a look from a block's name and properties. Returns nothing if the name has no known material.
std::optional<BlockLook> recognisedLookOf(Block block);
/// Returns the recognised look, or else a colour hashed from the name. It is thread-safe.
BlockLook builtInLookOf(Block block);

/// Returns every block of the newest release, with the common materials first.
std::vector<std::string> builtInNames();

/// Weights the channels by the eye's sensitivity.
int squaredColourDistance(Colour one, Colour other);
/// Returns the plain, solid Minecraft block that looks most like a colour, among those that `isAvailable` lets pass.
Block nearestSolidBlock(Colour colour, const std::function<bool(Block)>& isAvailable);

} // namespace terrane
