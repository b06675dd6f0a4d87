#include "datapack/surface/tile_surfacer.hpp"

#include <terrane/multiversion.hpp>

namespace terrane::worldgen {
namespace {

/// Returns which of up to 64 blocks are a certain one.
TERRANE_MULTIVERSION LaneMask layersHolding(std::span<const BlockId> blocks, BlockId block)
{
    LaneMask layers = 0;
    std::size_t at = 0;
    for (; at + 16 <= blocks.size(); at += 16) {
        static constexpr std::array<std::uint16_t, 16> bits{1,   2,   4,    8,    16,   32,   64,    128,
                                                            256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
        std::uint16_t word = 0;
#pragma GCC unroll 1
        for (std::size_t bit = 0; bit < 16; ++bit)
            word |= static_cast<std::uint16_t>(bits[bit] & (blocks[at + bit] == block ? 0xffff : 0));
        layers |= LaneMask{word} << at;
    }
    for (; at < blocks.size(); ++at)
        layers |= LaneMask{blocks[at] == block} << at;
    return layers;
}

} // namespace

TileSurfacer::TileSurfacer(const Surface& surface, const Router& router, const Blocks& blocks, TerrainTile& tile,
                           ColumnNoises& noises, RoughSurface::Reader& roughSurface)
    : surface_(surface), router_(router), blocks_(blocks), tile_(tile), noises_(noises)
{
    noises.moveTo(tile.x(), tile.z(), 1);
    for (int corner = 0; corner < 9; ++corner)
        corners_[corner] = roughSurface.at(tile.x() + 16 * (corner % 3), tile.z() + 16 * (corner / 3));
}

std::span<const BiomeSpan> TileSurfacer::biomesAround(int i, int j)
{
    const int across = (i + 2) / 4;
    const int down = (j + 2) / 4;
    std::vector<BiomeSpan>& spans = spans_[across + 9 * down];
    BiomeGrid& grid = tile_.biomes;
    for (int corner = spans.empty() ? 0 : 4; corner < 4; ++corner) {
        const std::span<const BiomeId> cells =
            grid.column(grid.firstX() + across + corner % 2, grid.firstZ() + down + corner / 2);
        for (int first = 0, last = 0; first < grid.layers(); first = ++last) {
            while (last + 1 < grid.layers() && cells[last + 1] == cells[first])
                ++last;
            const BiomeSpan span{cells[first], 4 * (grid.firstY() + first) - 2, 4 * (grid.firstY() + last) + 5};
            const auto touching = std::ranges::find_if(spans, [&](const BiomeSpan& other) {
                return other.biome == span.biome && other.low <= span.high && other.high >= span.low;
            });
            if (touching == spans.end())
                spans.push_back(span);
            else
                *touching = {span.biome, std::min(span.low, touching->low), std::max(span.high, touching->high)};
        }
    }
    return spans;
}

SurfaceColumn TileSurfacer::columnAt(int i, int j)
{
    // The game looks no further than the chunk, and only for slopes that face north or east.
    const auto top = [&](int di, int dj) {
        return tile_.tops[std::clamp(i + di, i & 16, i | 15) + TerrainTile::side * std::clamp(j + dj, j & 16, j | 15)];
    };
    const bool isSteep = top(0, 1) >= top(0, -1) + 4 || top(-1, 0) >= top(1, 0) + 4;
    const int* north = &corners_[i / 16 + 3 * (j / 16)];
    const auto across = [&](const int* row) { return row[0] * (16 - i % 16) + row[1] * (i % 16); };
    const int rough = (across(north) * (16 - j % 16) + across(north + 3) * (j % 16)) >> 8;
    SurfaceColumn column{tile_.x() + i,      tile_.z() + j, i,       j,        &noises_,
                         biomesAround(i, j), &tile_.biomes, isSteep, rough - 8};
    column.soilDepth = surface_.soilDepthAt(column);
    return column;
}

void TileSurfacer::coverRuns(const SurfaceColumn& column, int bottom)
{
    const std::span<BlockId> held = tile_.column(column.i, column.j);
    const int floor = tile_.minY();
    RockRun run{};
    for (int y = tile_.tops[column.i + TerrainTile::side * column.j]; y >= bottom; --y) {
        const Blocks::Matter matter = blocks_.matter(held[y - floor]);
        if (matter == Blocks::Matter::Air)
            run = {};
        else if (matter == Blocks::Matter::Fluid)
            run.waterLevel = std::max(run.waterLevel, y + 1);
        if (matter != Blocks::Matter::Solid)
            continue;
        run.top = y;
        for (;;) {
            // Most of a run is plain rock, which is passed over four blocks at a time.
            while (y - 4 >= floor && std::ranges::count(held.subspan(y - 4 - floor, 4), router_.rock) == 4)
                y -= 4;
            if (y == floor || blocks_.matter(held[y - 1 - floor]) != Blocks::Matter::Solid)
                break;
            --y;
        }
        run.bottom = y;
        for (int top = run.top; top >= std::max(y, bottom); top -= laneCount) {
            const int base = std::max({top - laneCount + 1, y, bottom});
            const std::span<BlockId> window = held.subspan(base - floor, top - base + 1);
            surface_.apply(column, run, base, sdk::dispatch<layersHolding>(window, router_.rock), window.data());
        }
        run.depthAbove += run.top - run.bottom + 1;
    }
}

void TileSurfacer::addPillar(const SurfaceColumn& column)
{
    std::int16_t& top = tile_.tops[column.i + TerrainTile::side * column.j];
    const int wanted = std::min(surface_.pillarTop(column).value_or(INT32_MIN), tile_.maxY());
    if (wanted <= top)
        return;
    const std::span<BlockId> held = tile_.column(column.i, column.j);
    for (int y = top; y >= tile_.minY() && held[y - tile_.minY()] != router_.rock; --y)
        if (held[y - tile_.minY()] == router_.water)
            return;
    std::ranges::fill(held.subspan(top + 1 - tile_.minY(), wanted - top), router_.rock);
    top = static_cast<std::int16_t>(wanted);
}

void TileSurfacer::addIceberg(const SurfaceColumn& column, BiomeId biome, int firstAir)
{
    const std::optional<Surface::Iceberg> iceberg = surface_.icebergAt(column, biome);
    if (!iceberg)
        return;
    const int sea = router_.levels.seaLevel;
    Random random = surface_.randomAt(column);
    int snowLeft = 3 + random.below(4);
    const int snowLine = sea + 18 + random.below(10);
    for (int y = std::max(firstAir, iceberg->above + 1);
         y >= std::max(column.soilFloor + column.soilDepth, tile_.minY()); --y) {
        const BlockId old = tile_.at(column.i, column.j, y);
        const bool freezes = blocks_.isAir(old)
                                 ? y < iceberg->above && random.real() > 0.01
                                 : old == router_.water && y > iceberg->below && y < sea && random.real() > 0.15;
        if (freezes && y <= tile_.maxY())
            tile_.column(column.i, column.j)[y - tile_.minY()] =
                y > snowLine && snowLeft-- > 0 ? surface_.snow() : surface_.packedIce();
    }
    tile_.measure(column.i, column.j, std::max(firstAir, iceberg->above), blocks_);
}

/// The order matters, since a column's steepness sees the pillars and icebergs of those before it.
void TileSurfacer::coverAll()
{
    for (int i = 0; i < TerrainTile::side; ++i)
        for (int j = 0; j < TerrainTile::side; ++j) {
            const int firstAir = tile_.tops[i + TerrainTile::side * j] + 1;
            SurfaceColumn column = columnAt(i, j);
            const bool mayHaveMound = std::ranges::any_of(column.biomes, [this](const BiomeSpan& span) {
                return surface_.hasPillars(span.biome) || surface_.hasIcebergs(span.biome);
            });
            const BiomeId biome =
                mayHaveMound ? column.biomeAt(router_.isLegacy ? 0 : firstAir) : column.biomes.front().biome;
            if (surface_.hasPillars(biome)) {
                addPillar(column);
                column = columnAt(i, j);
            }
            coverRuns(column, tile_.minY());
            tile_.measure(i, j, tile_.tops[i + TerrainTile::side * j], blocks_);
            if (surface_.hasIcebergs(biome))
                addIceberg(column, biome, firstAir);
        }
}

void TileSurfacer::coverBared(int i, int j, int y, bool isUnderFluid)
{
    surface_.apply(columnAt(i, j), {y, y, 0, isUnderFluid ? y + 1 : RockRun::noWater}, y, 1,
                   &tile_.column(i, j)[y - tile_.minY()]);
}

void TileSurfacer::coverMoved(int i, int j, int bottom)
{
    SurfaceColumn column = columnAt(i, j);
    column.soilFloor = bottom - column.soilDepth;
    coverRuns(column, bottom);
    tile_.measure(i, j, tile_.tops[i + TerrainTile::side * j], blocks_);
}

} // namespace terrane::worldgen
