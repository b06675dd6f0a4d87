#pragma once

#include "edit/edit.hpp"
#include "edit/mask.hpp"
#include "edit/mix.hpp"
#include "edit/shape.hpp"

namespace terrane {

inline constexpr int deepestFoundation = 128;

/// The voxels of a chunk that lie in a shape and in the world, and pass a mask.
VoxelBits voxelsToEdit(const Shape& shape, const Mask& mask, ChunkPos at, WorldVoxels& world);

/// What lies outside the world is left out.
Edit fillShape(std::string label, const Shape& shape, const Mix& mix, const Mask& mask = {});
/// Also carries its lowest blocks down to the ground, where that is at most `deepestFoundation` below.
Edit fillShapeOnGround(std::string label, const Shape& shape, const Mix& mix, const Mask& mask = {});
/// Removes what any visible layer has written there.
Edit restoreShape(const Shape& shape, const Mask& mask = {});

} // namespace terrane
