#include "datapack/far_painter.hpp"

#include "datapack/terrain/near_maker.hpp"

namespace terrane::worldgen {

FarPainter::FarPainter(const Terrain& terrain, std::span<const sdk::Block> hostNumbers, Stopwatch* const& stopwatch)
    : terrain_(terrain),
      hostNumbers_(hostNumbers),
      stopwatch_(stopwatch),
      shaper_(terrain, stopwatch),
      noises_(terrain.surface.flatNoises())
{
}

void FarPainter::shape(int x, int z, int step)
{
    noises_.moveTo(x, z, step);
    for (int patch = 0; patch < 16; ++patch)
        shaper_.shape(x + patch % 4 * 8 * step, z + patch / 4 * 8 * step, step, shapes_[patch]);
}

std::optional<int> FarPainter::dryGround(int i, int j)
{
    const auto& runs = shapeAt(i, j).runs;
    return !runs.empty() && runs.front().top >= terrain_.router.levels.seaLevel ? std::optional(runs.front().top)
                                                                                : std::nullopt;
}

int FarPainter::follow(FarShaper::Shape& shape, const sdk::Guide* guide) const
{
    const Router& router = terrain_.router;
    // A hollow in high ground is the mouth of a cave, and aquifers leave most of those dry.
    const bool isFlooded = router.fluid != air && (!router.aquifers || shape.roughSurface < router.levels.seaLevel);
    const int fluidTop = isFlooded ? router.levels.seaLevel - 1 : router.levels.minY - 1;
    if (guide == nullptr || shape.runs.empty())
        return fluidTop;
    if (guide->biome < terrain_.biomes.all().size())
        shape.biome = static_cast<BiomeId>(guide->biome);
    const int old = shape.runs.front().top;
    const int ground = guidedGround(*guide, old, terrain_.world);
    if (ground == old)
        return fluidTop;
    while (shape.runs.size() > 1 && shape.runs[1].top >= ground - 1)
        shape.runs.erase(shape.runs.begin());
    shape.runs.front() = {std::min(shape.runs.front().bottom, ground), ground};
    shape.roughSurface = ground;
    shape.hasRoughSurface = true;
    return router.fluid == air ? fluidTop : fluidTopOver(ground, old, std::max(old, fluidTop), router.levels.seaLevel);
}

bool FarPainter::isSteep(int i, int j, int step)
{
    const auto rise = [&](int di, int dj) {
        const auto top = [&](int sign) {
            const auto& runs = shapeAt(std::clamp(i + sign * di, 0, 31), std::clamp(j + sign * dj, 0, 31)).runs;
            return std::max(runs.empty() ? INT32_MIN : runs.front().top, terrain_.router.levels.seaLevel - 1);
        };
        return top(1) - top(-1);
    };
    return rise(0, 1) >= 4 * step || rise(-1, 0) >= 4 * step;
}

void FarPainter::paintSoil(sdk::Tile& tile, const SurfaceColumn& column, const RockRun& run)
{
    // Deeper layers are left as rock, unless they could be seen from below.
    const int bottom = terrain_.router.aquifers
                           ? std::max(run.bottom, std::min(column.soilFloor + column.soilDepth, run.top - 4))
                           : run.bottom;
    FarColumn& described = columns_[sdk::Tile::index(column.i, column.j)];
    for (int top = run.top; top >= bottom; top -= laneCount) {
        const int base = std::max(top - laneCount + 1, bottom);
        Lanes<BlockId> blocks;
        blocks.fill(terrain_.router.rock);
        terrain_.surface.apply(column, run, base, firstLanes(top - base + 1), blocks.data());
        for (int high = top - base, low = high; high >= 0; high = --low) {
            while (low > 0 && blocks[low - 1] == blocks[high])
                --low;
            if (blocks[high] != terrain_.router.rock)
                tile.fill(column.i, column.j, base + low, base + high, hostNumbers_[blocks[high]]);
            const Blocks::Matter matter = terrain_.blocks.matter(blocks[high]);
            if (described.ground == FarColumn::none && matter == Blocks::Matter::Solid) {
                described.ground = base + high;
                described.top = blocks[high];
            } else if (described.ground == FarColumn::none && described.fluid == air &&
                       matter == Blocks::Matter::Fluid) {
                described.fluidTop = base + high;
                described.fluid = blocks[high];
            }
        }
    }
}

void FarPainter::paintColumn(sdk::Tile& tile, int i, int j, int fluidTop)
{
    const Router& router = terrain_.router;
    const Surface& surface = terrain_.surface;
    FarShaper::Shape& shape = shapeAt(i, j);
    const auto fill = [&](int low, int high, BlockId block) { tile.fill(i, j, low, high, hostNumbers_[block]); };
    const BiomeSpan span{shape.biome, INT16_MIN, INT16_MAX};
    SurfaceColumn column{tile.x(i),
                         tile.z(j),
                         i,
                         j,
                         &noises_,
                         {&span, 1},
                         nullptr,
                         isSteep(i, j, tile.step()),
                         shape.hasRoughSurface ? shape.roughSurface - 8 : noRoughSurface};
    column.soilDepth = surface.soilDepthAt(column);
    if (surface.hasPillars(shape.biome) && !shape.runs.empty() && shape.runs.front().top >= fluidTop) {
        RockRun& run = shape.runs.front();
        run.top = std::max(run.top, std::min(surface.pillarTop(column).value_or(run.top), terrain_.world.maxY()));
    }

    FarColumn& described = columns_[sdk::Tile::index(i, j)];
    int openTop = INT32_MAX;
    for (RockRun& run : shape.runs) {
        if (run.top < fluidTop) {
            run.waterLevel = std::min(fluidTop, openTop) + 1;
            fill(run.top + 1, run.waterLevel - 1, router.fluid);
        }
        if (run.top < fluidTop && openTop == INT32_MAX) {
            described.fluidTop = fluidTop;
            described.fluid = router.fluid;
        }
        fill(std::max(run.bottom, sharedTop_ + 1), run.top, router.rock);
        paintSoil(tile, column, run);
        openTop = run.bottom - 1;
    }
    fill(router.levels.minY, std::min(fluidTop, openTop), router.fluid);
    if (shape.runs.empty() && fluidTop >= router.levels.minY) {
        described.fluidTop = fluidTop;
        described.fluid = router.fluid;
    }

    const auto iceberg = surface.hasIcebergs(shape.biome) ? surface.icebergAt(column, shape.biome) : std::nullopt;
    if (iceberg && iceberg->above > iceberg->below && iceberg->above - 1 > described.ground) {
        const int top = std::min(iceberg->above - 1, terrain_.world.maxY());
        fill(std::max(iceberg->below, described.ground) + 1, top, surface.packedIce());
        described = {top, FarColumn::none, top > router.levels.seaLevel + 22 ? surface.snow() : surface.packedIce(),
                     air, shape.biome,     described.trees};
        fill(top, top, described.top);
    }
}

const FarColumns& FarPainter::paint(sdk::Tile& tile, std::span<const sdk::Guide> guides,
                                    const std::bitset<sdk::Tile::area>& skipped)
{
    const Stopwatch::Part part(stopwatch_, "surface rules");
    const int floor = terrain_.router.levels.minY;
    std::array<int, sdk::Tile::area> fluidTops{};
    sharedTop_ = skipped.any() ? floor - 1 : terrain_.world.maxY();
    for (int at = 0; at < sdk::Tile::area; ++at) {
        FarShaper::Shape& shape = shapeAt(at % sdk::Tile::side, at / sdk::Tile::side);
        fluidTops[at] = follow(shape, guides.empty() ? nullptr : &guides[at]);
        columns_[at] = {.biome = shape.biome, .trees = guides.empty() ? 0 : guides[at].trees};
        sharedTop_ = std::min(
            sharedTop_, !shape.runs.empty() && shape.runs.back().bottom <= floor ? shape.runs.back().top : floor - 1);
    }
    tile.fillLayers(floor, sharedTop_, hostNumbers_[terrain_.router.rock]);
    for (int at = 0; at < sdk::Tile::area; ++at) {
        if (skipped[at])
            continue;
        paintColumn(tile, at % sdk::Tile::side, at / sdk::Tile::side, fluidTops[at]);
        static_assert(FarColumn::none == TERRANE_NO_LEVEL);
        sdk::Column& column = tile.column(at % sdk::Tile::side, at / sdk::Tile::side);
        column.ground = columns_[at].ground;
        column.water = columns_[at].fluid == terrain_.router.water ? columns_[at].fluidTop : TERRANE_NO_LEVEL;
    }
    return columns_;
}

} // namespace terrane::worldgen
