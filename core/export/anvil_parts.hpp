// Helpers shared by the writers of new saves and of copied saves.
#pragma once

#include "export/minecraft_converter.hpp"
#include "formats/anvil_writer.hpp"
#include "formats/region_file.hpp"

namespace terrane {

/// Returns a column's quarters: the boxes of its four Minecraft chunks.
std::array<Box, 4> quartersOf(ColumnPos position, HeightRange height);
Box boxOfRegion(RegionFile::Position region, HeightRange height);
inline int slotOf(const Box& quarter)
{
    return RegionFile::slotOf(quarter.min.x >> 4, quarter.min.z >> 4);
}

using CubeIndices = std::array<std::uint16_t, cubeVolume>;
/// Returns the palette indices of the 16 x 16 x 16 voxels from a world corner, at x + 16 z + 256 y.
CubeIndices indicesOfCube(const Chunk& chunk, glm::ivec3 corner);
/// Converts a whole cube. Unwritten voxels become air, as does everything if `patch` is null.
SectionChange sectionOf(const Patch* patch, glm::ivec3 corner, MinecraftConverter& converter, int dataVersion);
/// Returns the bottom middle voxel of one of a quarter's 4 x 4 biome columns.
glm::ivec3 middleOfBiomeCell(const Box& quarter, std::size_t cell);

/// Returns the NBT, with positions, of the block entities in a part of a slice.
std::vector<std::string> blockEntityPayloads(const Slice& slice, const Box& part, MinecraftConverter& converter,
                                             int dataVersion);

} // namespace terrane
