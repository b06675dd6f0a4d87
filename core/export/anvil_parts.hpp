// What a new save and the copy of one have in common.
#pragma once

#include "export/minecraft_terms.hpp"
#include "formats/anvil_writer.hpp"
#include "formats/region_file.hpp"

namespace terrane {

/// The four Minecraft chunks of a column, as boxes of a height.
std::array<Box, 4> quartersOf(ColumnPos position, HeightRange height);
Box boxOfRegion(RegionFile::Place region, HeightRange height);
inline int slotOf(const Box& quarter)
{
    return RegionFile::slotOf(quarter.min.x >> 4, quarter.min.z >> 4);
}

using CubeIndices = std::array<std::uint16_t, cubeVolume>;
/// Of the 16 x 16 x 16 voxels from a corner in the world, at x + 16 z + 256 y.
CubeIndices indicesOfCube(const Chunk& chunk, glm::ivec3 corner);
/// Writes all of a cube, as if its unwritten voxels were air. With no patch, it is air.
SectionChange sectionOf(const Patch* patch, glm::ivec3 corner, MinecraftTerms& terms, int dataVersion);
/// Returns the voxel in the middle of one of the 4 x 4 columns of biome in a quarter, at its bottom.
glm::ivec3 middleOfBiomeCell(const Box& quarter, std::size_t cell);

/// Returns the payloads, with their places, of the block entities that a part of a slice is to have.
std::vector<std::string> blockEntityPayloads(const Slice& slice, const Box& part, MinecraftTerms& terms,
                                             int dataVersion);

} // namespace terrane
