#include "export/anvil_parts.hpp"

#include <terrane/multiversion.hpp>

namespace terrane {

std::array<Box, 4> quartersOf(ColumnPos position, HeightRange height)
{
    std::array<Box, 4> quarters{};
    for (int quarter = 0; quarter < 4; ++quarter) {
        const int x = position.x * chunkSide + quarter % 2 * cubeSide;
        const int z = position.z * chunkSide + quarter / 2 * cubeSide;
        quarters[quarter] = {{x, height.min, z}, {x + cubeSide - 1, height.max, z + cubeSide - 1}};
    }
    return quarters;
}

Box boxOfRegion(RegionFile::Position region, HeightRange height)
{
    constexpr int side = RegionFile::side * cubeSide;
    return {{region.x * side, height.min, region.z * side},
            {region.x * side + side - 1, height.max, region.z * side + side - 1}};
}

namespace {

TERRANE_MULTIVERSION CubeIndices gatherIndices(const Chunk& chunk, glm::ivec3 corner)
{
    constexpr int layer = cubeSide * cubeSide;
    const glm::ivec3 local = corner & (chunkSide - 1);
    CubeIndices indices{};
    for (const VoxelBits& plane : chunk.planes() | std::views::reverse) {
        std::array<std::uint16_t, layer> pillars;
        for (int z = 0; z < cubeSide; ++z)
            for (int x = 0; x < cubeSide; ++x)
                pillars[x + cubeSide * z] =
                    static_cast<std::uint16_t>(plane[pillarAt(local.x + x, local.z + z)] >> local.y);
        for (int y = 0; y < cubeSide; ++y)
            for (int at = 0; at < layer; ++at)
                indices[y * layer + at] =
                    static_cast<std::uint16_t>(2 * indices[y * layer + at] + (pillars[at] >> y & 1));
    }
    return indices;
}

} // namespace

CubeIndices indicesOfCube(const Chunk& chunk, glm::ivec3 corner)
{
    return sdk::dispatch<gatherIndices>(chunk, corner);
}

SectionChange sectionOf(const Patch* patch, glm::ivec3 corner, MinecraftConverter& converter, int dataVersion)
{
    SectionChange section;
    section.y = corner.y >> 4;
    if (patch == nullptr) {
        section.palette = {&converter.convertBlock(Block(), 0, dataVersion).state};
        return section;
    }
    for (const Block block : patch->blocks.palette())
        section.palette.push_back(&converter.convertBlock(block, patch->dataVersion, dataVersion).state);
    if (!patch->blocks.isUniform())
        section.indices.assign_range(indicesOfCube(patch->blocks, corner));
    return section;
}

glm::ivec3 middleOfBiomeCell(const Box& quarter, std::size_t cell)
{
    return quarter.min + glm::ivec3(cell % 4 * 4 + 2, 0, cell / 4 % 4 * 4 + 2);
}

std::vector<std::string> blockEntityPayloads(const Slice& slice, const Box& part, MinecraftConverter& converter,
                                             int dataVersion)
{
    std::vector<std::string> payloads;
    for (MinecraftConverter::Placed& placed : converter.blockEntitiesIn(slice, part, dataVersion))
        payloads.push_back(std::move(placed).payloadWithPlace());
    return payloads;
}

} // namespace terrane
