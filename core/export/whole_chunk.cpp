#include "export/whole_chunk.hpp"

#include "formats/vanilla_biomes.hpp"

#include <ranges>

namespace terrane {

WholeChunk::WholeChunk(const Generator& generator, const Slice& slice, const Box& quarter)
    : generator_(generator), slice_(slice), quarter_(quarter)
{
    for (std::size_t cell = 0; cell < 16; ++cell) {
        glm::ivec3 place = middleOfBiomeCell(quarter, cell);
        place.y = slice.surfaces[pillarOf(place)].ground.value_or(0);
        biomePlaces_.emplace(slice.biomeAt(place), place);
        for (place.y = quarter.min.y; !slice.biomeCells.empty() && place.y <= quarter.max.y; place.y += 4)
            biomePlaces_.emplace(slice.biomeAt(place), place);
    }
}

bool WholeChunk::isFromPack(std::uint32_t biome) const
{
    const Declarations& declared = generator_.declarations();
    return declared.gameVersion && biome < declared.biomes.size() &&
           vanillaBiomeId(nearestVanillaBiome(idOf(biome))) != idOf(biome);
}

int WholeChunk::versionOfBiomes() const
{
    int needed = 0;
    for (const std::uint32_t biome : biomePlaces_ | std::views::keys)
        if (!isFromPack(biome))
            needed = std::max(needed, vanillaBiomes()[nearestVanillaBiome(idOf(biome))].since);
    return needed;
}

std::string WholeChunk::nbt(MinecraftConverter& converter, int dataVersion) const
{
    std::map<std::uint32_t, std::string_view> ids;
    for (const auto& [biome, place] : biomePlaces_)
        ids[biome] = isFromPack(biome) ? idOf(biome) : converter.biomeFor(idOf(biome), dataVersion, place);
    std::array<std::string_view, 64> biomes;
    ChunkChange change;
    for (glm::ivec3 corner = quarter_.min; corner.y <= quarter_.max.y; corner.y += cubeSide) {
        if (corner == quarter_.min || !slice_.biomeCells.empty())
            for (std::size_t cell = 0; cell < biomes.size(); ++cell) {
                glm::ivec3 place = middleOfBiomeCell(quarter_, cell);
                place.y = corner.y + static_cast<int>(cell / 16 * 4);
                biomes[cell] = ids[slice_.biomeAt(place)];
            }
        change.sections.emplace_back(sectionOf(slice_.at(corner.y >> 5), corner, converter, dataVersion)).biomes =
            biomes;
    }
    change.blockEntities = blockEntityPayloads(slice_, quarter_, converter, dataVersion);
    converter.warnAboutBlocks(slice_, quarter_, dataVersion);
    const std::string blank = blankChunk(quarter_.min.x >> 4, quarter_.min.z >> 4, dataVersion, quarter_.min.y >> 4);
    return rewriteChunk(AnvilChunk(blank), change);
}

} // namespace terrane
