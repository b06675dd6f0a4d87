#pragma once

#include "edit/edit.hpp"
#include "edit/mask.hpp"
#include "edit/shape.hpp"
#include "voxel/mix.hpp"

namespace terrane {

inline constexpr int maxFoundationDepth = 128;

/// Returns the voxels of a chunk that lie in the shape and in the world, and pass the mask.
VoxelBits voxelsToEdit(const Shape& shape, const Mask& mask, ChunkPos at, WorldVoxels& world);

/// Skips voxels outside the world.
Edit fillShape(std::string label, const Shape& shape, const Mix& mix, const Mask& mask = {});
/// Also extends the lowest blocks down to the ground, where that is at most `maxFoundationDepth` below.
Edit fillShapeOnGround(std::string label, const Shape& shape, const Mix& mix, const Mask& mask = {});
/// Removes what any visible layer has written in the shape.
Edit restoreShape(const Shape& shape, const Mask& mask = {});

} // namespace terrane
