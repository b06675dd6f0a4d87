#include "datapack/terrain/near_maker.hpp"

#include "datapack/carvers/chunk_carving.hpp"

namespace terrane::worldgen {
namespace {

TerrainTile trimmed(const TerrainTile& tile)
{
    return {tile, std::ranges::max(tile.tops)};
}

} // namespace

int guidedGround(const TerraneGuide& guide, int ground, const Levels& world)
{
    return std::clamp(roughHeightOf(guide.keep * (ground + 0.5) + guide.lift), world.minY, world.maxY());
}

int fluidTopOver(int ground, int oldGround, int oldTop, int seaLevel)
{
    if (oldTop > oldGround)
        return std::max(oldTop, ground);
    return oldGround >= seaLevel - 1 ? std::max(seaLevel - 1, ground) : ground;
}

NearMaker::NearMaker(const Terrain& terrain, Stopwatch* const& stopwatch)
    : terrain_(terrain),
      stopwatch_(stopwatch),
      evaluator_(terrain.graph, stopwatch),
      sampler_(terrain.graph, stopwatch),
      filler_(terrain.graph, terrain.router, terrain.veinFactory, stopwatch),
      noises_(terrain.surface.flatNoises())
{
}

TerrainTile NearMaker::make(int x, int z, Stage last)
{
    const Router& router = terrain_.router;
    std::optional<Stopwatch::Part> part(std::in_place, stopwatch_, "aquifers");
    std::optional<AquiferSites> sites;
    if (router.aquifers) {
        RoughSurface::Reader surface(terrain_.aquiferSurface(), evaluator_);
        sites.emplace(router, *router.aquifers, terrain_.aquiferFactory, x, z, surface, evaluator_);
    }
    std::vector<Aquifer> aquifers;
    aquifers.reserve(4);
    for (int chunk = 0; chunk < 4; ++chunk)
        aquifers.emplace_back(router, sites ? &*sites : nullptr, x + 16 * (chunk % 2), z + 16 * (chunk / 2),
                              evaluator_);

    part.emplace(stopwatch_, "biomes");
    BiomeGrid biomes(x, z, terrain_.world.minY, terrain_.world.height, terrain_.zoomKey);
    terrain_.biomeSource.fill(biomes, evaluator_);
    const bool mayHaveMounds = std::ranges::any_of(biomes.cells(), [this](BiomeId biome) {
        return terrain_.surface.hasPillars(biome) || terrain_.surface.hasIcebergs(biome);
    });

    part.emplace(stopwatch_, "blocks from densities");
    int top = filler_.findSkyline(x, z);
    for (const Aquifer& aquifer : aquifers)
        top = std::max(top, aquifer.highest());
    const std::vector<Ledge> ledges = terrain_.ledges.near(x, z, evaluator_, sampler_);
    for (const Ledge& ledge : ledges)
        top = std::max(top, ledge.y);
    top = std::min(top | 3, router.levels.maxY());
    const int moundTop = mayHaveMounds ? std::max(router.levels.seaLevel, 64) + TileSurfacer::tallestMound : top;
    TerrainTile tile(x, z, terrain_.world.minY, std::min(std::max(top, moundTop), terrain_.world.maxY()));
    tile.biomes = std::move(biomes);
    filler_.fill(tile, top, aquifers, ledges);
    for (int column = 0; column < TerrainTile::area; ++column)
        tile.measure(column % TerrainTile::side, column / TerrainTile::side, top, terrain_.blocks);
    if (last == Stage::Noise)
        return trimmed(tile);

    part.emplace(stopwatch_, "surface rules");
    RoughSurface::Reader surface(terrain_.roughSurface, evaluator_);
    TileSurfacer surfacer(terrain_.surface, router, terrain_.blocks, tile, noises_, surface);
    surfacer.coverAll();
    if (last == Stage::Surface)
        return trimmed(tile);

    part.emplace(stopwatch_, "carvers");
    const auto sources = terrain_.carvers.near(x, z, evaluator_);
    for (int chunk = 0; chunk < 4; ++chunk) {
        ChunkCarving carving(terrain_.carvers, router, terrain_.blocks, tile, x + 16 * (chunk % 2),
                             z + 16 * (chunk / 2), aquifers[chunk], surfacer);
        for (const auto& source : sources)
            carving.carve(*source);
    }
    return trimmed(tile);
}

/// Caves and veins stay where they are. From `bottom` up to the new ground there is rock, for the rules to cover.
void NearMaker::moveGround(TerrainTile& tile, int i, int j, int ground, int bottom) const
{
    const int at = i + TerrainTile::side * j;
    const int oldTop = tile.tops[at];
    const BlockId fluid = oldTop > tile.grounds[at] ? tile.at(i, j, oldTop) : terrain_.router.fluid;
    const int top =
        std::min(fluidTopOver(ground, tile.grounds[at], oldTop, terrain_.router.levels.seaLevel), tile.maxY());
    const std::span<BlockId> held = tile.column(i, j);
    for (int y = bottom; y <= std::max(top, oldTop); ++y)
        if (y <= ground)
            held[y - tile.minY()] = terrain_.router.rock;
        else
            held[y - tile.minY()] = y <= top ? fluid : air;
    tile.measure(i, j, top, terrain_.blocks);
}

TerrainTile NearMaker::reshape(const TerrainTile& original, std::span<const TerraneGuide> guides)
{
    constexpr int soil = 8;
    const Stopwatch::Part part(stopwatch_, "following the landscape");
    const auto isPainted = [this](const TerraneGuide& guide) { return guide.biome < terrain_.biomes.all().size(); };
    TerrainTile tile(original, terrain_.world.maxY());
    std::vector<std::pair<int, int>> bottoms;
    for (int at = 0; at < TerrainTile::area; ++at) {
        tile.trees.push_back(guides[at].trees);
        const int old = tile.grounds[at];
        const int ground = guidedGround(guides[at], old, terrain_.world);
        if (old < tile.minY() || (ground == old && !isPainted(guides[at])))
            continue;
        // The soil of a floating island ends at its underside.
        int bottom = std::min(old, ground);
        while (bottom > std::max(std::min(old, ground) - soil, tile.minY()) &&
               (terrain_.router.aquifers || tile.at(at % TerrainTile::side, at / TerrainTile::side, bottom - 1) != air))
            --bottom;
        moveGround(tile, at % TerrainTile::side, at / TerrainTile::side, ground, bottom);
        bottoms.emplace_back(at, bottom);
    }

    // The biome at the old ground goes on down to the new one, so that lowered land does not turn into a cave.
    BiomeGrid& grid = tile.biomes;
    for (int cell = 0; cell < BiomeGrid::side * BiomeGrid::side; ++cell) {
        const auto middleOf = [](int index) { return std::clamp(4 * index - 2, 0, TerrainTile::side - 1); };
        const int at = middleOf(cell % BiomeGrid::side) + TerrainTile::side * middleOf(cell / BiomeGrid::side);
        const auto layerOf = [&](int y) {
            return static_cast<std::size_t>(std::clamp((y >> 2) - grid.firstY(), 0, grid.layers() - 1));
        };
        const std::span<BiomeId> column =
            grid.column(grid.firstX() + cell % BiomeGrid::side, grid.firstZ() + cell / BiomeGrid::side);
        if (const TerraneGuide& guide = guides[TerrainTile::area + cell];
            isPainted(guide) || tile.grounds[at] < original.grounds[at])
            std::ranges::fill(column.subspan(layerOf(tile.grounds[at] - 2 * soil)),
                              isPainted(guide) ? static_cast<BiomeId>(guide.biome)
                                               : BiomeId{column[layerOf(original.grounds[at])]});
    }

    RoughSurface::Reader surface(terrain_.roughSurface, evaluator_);
    TileSurfacer surfacer(terrain_.surface, terrain_.router, terrain_.blocks, tile, noises_, surface);
    for (const auto& [at, bottom] : bottoms)
        surfacer.coverMoved(at % TerrainTile::side, at / TerrainTile::side, bottom);
    return trimmed(tile);
}

} // namespace terrane::worldgen
