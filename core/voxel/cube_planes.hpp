#pragma once

#include "voxel/chunk.hpp"

namespace terrane {

std::uint16_t highestOf(std::span<const std::uint16_t> indices);

/// Writes `numbers[indices[x + 16 z + 256 y]]` into a cube of a chunk's planes, from a corner at multiples of 16.
void writeCubePlanes(std::span<const std::uint16_t> numbers, std::span<const std::uint16_t, 4096> indices,
                     glm::ivec3 corner, std::span<VoxelBits> planes);

} // namespace terrane
