#include "generate/reshaping.hpp"

#include "generate/biomes.hpp"

#include <algorithm>
#include <cmath>

namespace terrane {
namespace {

Block blockInPillar(const Tile& tile, int pillar, int y)
{
    return tile.at({pillar % chunkSide, y, pillar / chunkSide});
}

/// Writes each voxel of the pillar once.
void shiftPillar(const Tile& tile, TileEditor& out, int pillar, int ground, int rise, HeightRange height)
{
    const std::optional<int> water = tile.surfaces[pillar].water;
    // Over water only the bed moves: what floats on it, or stands in it, would tear.
    const int top = water ? ground : height.max;
    const int bottom = std::min(height.min + 1, ground);
    const int lowest = std::min(height.min + 1, ground + rise);
    out.fill(pillar, lowest, bottom + rise - 1, blockInPillar(tile, pillar, bottom));
    for (int chunkY = chunkOf(bottom); chunkY <= chunkOf(top); ++chunkY) {
        const Chunk& chunk = tile.chunks[chunkY - tile.firstChunk];
        chunk.forEachRun(pillar, [&](int low, int high, std::uint32_t index) {
            out.fill(pillar, std::max(std::max(chunkY * chunkSide + low, bottom) + rise, lowest),
                     std::min(chunkY * chunkSide + high, top) + rise, chunk.palette()[index]);
        });
    }
    if (!water || ground + rise >= *water)
        out.fill(pillar, top + rise + 1, height.max, Block());
    else if (rise < 0)
        out.fill(pillar, ground + rise + 1, ground, blockInPillar(tile, pillar, std::min(ground + 1, height.max)));
}

constexpr int biomeCellSide = Cells<std::uint16_t>::side;

/// Exports take a cell's biome from this one of its pillars.
bool isInMiddleOfCell(int pillar)
{
    return pillar % biomeCellSide == biomeCellSide / 2 && pillar / chunkSide % biomeCellSide == biomeCellSide / 2;
}

/// Biomes move with the blocks, to the nearest cell. The lowest and highest cells fill the gap.
void shiftBiomeCells(Cells<std::uint16_t>& cells, int pillar, int rise, HeightRange height)
{
    const int x = pillar % chunkSide;
    const int z = pillar / chunkSide;
    std::vector<std::uint16_t> moved;
    for (int y = height.min & -biomeCellSide; y <= height.max; y += biomeCellSide)
        moved.push_back(cells.at({x, std::clamp(y + biomeCellSide / 2 - rise, height.min, height.max), z}));
    for (int y = height.min & -biomeCellSide; const std::uint16_t biome : moved) {
        cells.fill(x, z, y, y + biomeCellSide - 1, biome, height);
        y += biomeCellSide;
    }
}

/// The biome and the top block that a name in the guides stands for with this generator.
struct Paint {
    std::optional<std::uint32_t> biome;
    const CommonBiome* common = nullptr;
    Block top;

    Paint(std::string_view name, std::span<const Biome> biomes) : biome(numberOfBiome(biomes, name))
    {
        const std::span<const CommonBiome> known = commonBiomes();
        if (const auto found = std::ranges::find(known, name, &CommonBiome::id); found != known.end())
            common = &*found;
        if (common)
            top = valueOrThrow(Block::parse(common->top));
        else if (biome && !biomes[*biome].top.empty())
            top = valueOrThrow(Block::parse(biomes[*biome].top));
    }
};

} // namespace

std::vector<TerraneGuide> guidesOfColumns(const Guides& guides, const TileRequest& request)
{
    const Places places = request.lattice().places();
    std::vector<TerraneGuide> result(chunkArea);
    guides.sample(places.x, places.z, result);
    return result;
}

void shiftColumns(Tile& tile, TileEditor& out, std::span<const TerraneGuide> guides)
{
    const HeightRange height = out.height();
    for (int pillar = 0; pillar < chunkArea; ++pillar) {
        Surface& surface = tile.surfaces[pillar];
        if (!surface.ground)
            continue;
        const int before = *surface.ground;
        const double wanted = std::floor(guides[pillar].keep * (before + 0.5) + guides[pillar].lift);
        const auto after = static_cast<int>(std::clamp<double>(wanted, height.min, height.max));
        if (after == before)
            continue;
        shiftPillar(tile, out, pillar, before, after - before, height);
        if (!tile.biomeCells.empty() && isInMiddleOfCell(pillar))
            shiftBiomeCells(tile.biomeCells.numbers, pillar, after - before, height);
        surface.ground = after;
        for (Attachment& attachment : tile.attachments)
            if (pillarAt(attachment.voxel.x, attachment.voxel.z) == pillar &&
                (!surface.water || attachment.voxel.y <= before))
                attachment.voxel.y += after - before;
        if (surface.water <= after)
            surface.water.reset();
    }
    std::erase_if(tile.attachments,
                  [&](const Attachment& attachment) { return !height.bounds().contains(attachment.voxel); });
}

void paintColumns(TileEditor& tile, std::span<const TerraneGuide> guides, std::span<const std::string> names,
                  std::span<const Biome> biomes)
{
    std::vector<Paint> paints;
    std::vector<Mix> mixes;
    for (const std::string& name : names) {
        paints.emplace_back(name, biomes);
        mixes.push_back(name.empty() ? Mix() : surfaceMixOf(name).value_or(Mix()));
    }
    for (int pillar = 0; pillar < chunkArea; ++pillar) {
        Surface& surface = tile.surface(pillar);
        const glm::ivec2 place = tile.placeOf(pillar);
        Block top = mixes[guides[pillar].surface].at({place.x, 0, place.y});
        if (const Paint& paint = paints[guides[pillar].biome]; paint.biome) {
            surface.tint = paint.common ? paint.common->tint : biomes[*paint.biome].tint;
            if (isInMiddleOfCell(pillar)) // The biomes of caves stay.
                tile.clearBiomeCells(pillar, surface.ground.value_or(tile.height().min));
            if (std::exchange(surface.biome, *paint.biome) != *paint.biome && top == Block() && !surface.water)
                top = paint.top;
        }
        if (!surface.ground || top == Block() || tile.at(pillar, *surface.ground) == top)
            continue;
        const int ground = *surface.ground;
        tile.fill(pillar, ground, ground, top);
        if (tile.lookOf(tile.at(pillar, ground + 1)).form == Form::Plant)
            tile.fill(pillar, ground + 1, ground + 1, Block());
    }
}

} // namespace terrane
