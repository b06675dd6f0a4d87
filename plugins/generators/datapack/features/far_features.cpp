#include "datapack/features/far_features.hpp"

#include "datapack/features/grid_stamper.hpp"

namespace terrane::worldgen::features {
namespace {

/// Each place is like the nearest sample.
class FarGround final : public Ground {
public:
    FarGround(const FarColumns& columns, SampleGrid grid) : columns_(columns), grid_(grid) {}

    LandColumn column(int x, int z) const override
    {
        const FarColumn& far = at(x, z);
        const auto narrow = [](int y) { return static_cast<std::int16_t>(std::clamp(y, INT16_MIN, INT16_MAX)); };
        return {.ground = narrow(far.ground),
                .top = narrow(std::max(far.ground, far.fluidTop)),
                .earth = far.top,
                .fluid = far.fluid};
    }
    BiomeId biome(Pos place) const override { return at(place.x, place.z).biome; }
    float trees(int x, int z) const override { return at(x, z).trees; }

private:
    const FarColumn& at(int x, int z) const { return columns_[grid_.indexOf(x, z)]; }

    const FarColumns& columns_;
    SampleGrid grid_;
};

} // namespace

void FarFeatures::decorate(const FarColumns& columns, sdk::Tile& tile, std::span<const sdk::Block> hostNumbers) const
{
    if (tile.step() <= widestStepWithTrees)
        drawStamps(columns, tile, hostNumbers);
    else
        drawCanopy(columns, tile, hostNumbers);
}

void FarFeatures::placeStamps(const FarColumns& columns, GridStamper& stamper, int maxY) const
{
    const SampleGrid grid = stamper.grid;
    const FarGround ground(columns, grid);
    SitePool::Loan loan(sites_);
    const bool isPlanted = std::ranges::any_of(columns, [](const FarColumn& column) { return column.trees > 0; });
    std::vector<int> entries;
    const Pos first{grid.x >> 4, 0, grid.z >> 4};
    for (const Pos chunk : Box(first - Pos{1, 0, 1}, first + Pos{2 << grid.shift, 0, 2 << grid.shift})) {
        entries.clear();
        int last = -1;
        for (const Pos probe : Box({}, {2, 0, 2}))
            if (const BiomeId biome = ground.biome(chunk * 16 + probe * 7); std::exchange(last, biome) != biome)
                entries.insert(entries.end(), features_.of(biome).stamped.begin(), features_.of(biome).stamped.end());
        std::ranges::sort(entries);
        entries.erase(std::ranges::unique(entries).begin(), entries.end());
        Site& site = loan.site();
        site.start(ground, chunk.x, chunk.z, levels_.minY, std::max(levels_.maxY(), maxY));
        site.stamper = &stamper;
        for (const int number : entries) {
            const BiomeFeatures::Entry& entry = features_.entries()[number];
            site.task = {entry.name, entry.biomes, false, entry.placed->needsOpenSky};
            Random random = randomAt(entry.salt, site.corner().atY(0));
            (*entry.placed)(site, random, site.corner());
        }
        if (isPlanted)
            features_.plantTrees(site, ground);
    }
}

void FarFeatures::drawStamps(const FarColumns& columns, sdk::Tile& tile, std::span<const sdk::Block> hostNumbers) const
{
    GridStamper stamper(sites_, {tile.x(0), tile.z(0), std::countr_zero(static_cast<unsigned>(tile.step()))});
    placeStamps(columns, stamper, std::ranges::max(columns, {}, &FarColumn::ground).ground + 64);
    for (int index = 0; index < SampleGrid::area; ++index) {
        const int i = index % SampleGrid::side;
        const int j = index / SampleGrid::side;
        const FarColumn& column = columns[index];
        if (tile.column(i, j).ground != column.ground)
            continue;
        const StampColumn& stamped = stamper.columns[index];
        int top = std::max(column.ground, column.fluidTop);
        BlockId topBlock = column.fluidTop > column.ground ? column.fluid : column.top;
        const auto drawRun = [&](const StampRun& run, int floor) {
            if (run.isEmpty() || run.high <= floor)
                return false;
            tile.fill(i, j, std::max<int>(run.low, floor + 1), run.high, hostNumbers[run.block]);
            if (run.high >= top) {
                top = run.high;
                topBlock = run.block;
            }
            return true;
        };
        drawRun(stamped.leaves, top);
        // What stands on the ground is no part of it, but the End's small islands are all that their columns have.
        if (drawRun(stamped.body, column.ground) && column.ground == FarColumn::none)
            tile.column(i, j).ground = stamped.body.high;
        drawFrost(tile, index, column.biome, top, topBlock, hostNumbers);
    }
}

void FarFeatures::drawFrost(sdk::Tile& tile, int index, BiomeId biome, int y, BlockId block,
                            std::span<const sdk::Block> hostNumbers) const
{
    const int i = index % SampleGrid::side;
    const int j = index / SampleGrid::side;
    if (y == FarColumn::none)
        return;
    if (const Pos top{tile.x(i), y, tile.z(j)}; frost_.freezes(biome, top, block)) {
        tile.set(i, j, y, hostNumbers[traits_.ice]);
        tile.column(i, j).ground = y;
        tile.column(i, j).water = TERRANE_NO_LEVEL;
    } else if (frost_.getsSnow(biome, top, block)) {
        tile.write(i, j, y, std::array{hostNumbers[traits_[block].snowy], hostNumbers[traits_.snow]});
    }
}

FarFeatures::Habitat FarFeatures::habitatOf(const FarColumn& column) const
{
    constexpr int deepest = 8;
    constexpr int band = 16;
    const int depth = column.fluidTop > column.ground ? std::min(column.fluidTop - column.ground, deepest) : 0;
    const int ground = features_.of(column.biome).hasTreeLine ? (column.ground & -band) + band / 2 : levels_.seaLevel;
    return {column.biome, column.top, depth > 0 ? column.fluid : air,
            static_cast<std::int16_t>(std::max(ground, levels_.minY)), static_cast<std::int16_t>(depth)};
}

FarFeatures::Canopy FarFeatures::growSample(const Habitat& habitat) const
{
    // The patches are spread out to sample the noises of the counts. Sampling ends early for a cover too thin to show.
    constexpr int maxPatches = 8;
    constexpr int enough = 600;
    constexpr int fewestInPatch = SampleGrid::area / 100;
    FarColumns columns;
    columns.fill({habitat.ground, habitat.depth > 0 ? habitat.ground + habitat.depth : FarColumn::none, habitat.top,
                  habitat.fluid, habitat.biome, habitat.isPlanted ? 1.0f : 0.0f});
    std::map<BlockId, int> counts;
    int covered = 0;
    int heights = 0;
    int patches = 0;
    for (; patches < maxPatches && covered < enough && covered >= (patches - 1) * fewestInPatch; ++patches) {
        GridStamper stamper(sites_, {patches * 1024, patches * 1024, 2});
        placeStamps(columns, stamper, habitat.ground + 64);
        for (const auto& [leaves, body] : stamper.columns)
            if (const StampRun& run = leaves.high > body.high ? leaves : body;
                run.high > habitat.ground + habitat.depth && !traits_.is(run.block, trait::earth)) {
                ++covered;
                ++counts[run.block];
                heights += run.high - habitat.ground;
            }
    }
    if (covered == 0)
        return {};
    return {std::ranges::max_element(counts, {}, &std::pair<const BlockId, int>::second)->first,
            static_cast<float>(heights) / static_cast<float>(covered),
            static_cast<float>(covered) / static_cast<float>(patches * SampleGrid::area)};
}

FarFeatures::Canopy FarFeatures::canopyOf(const Habitat& habitat) const
{
    if (!habitat.isPlanted && features_.of(habitat.biome).tree == nullptr)
        return {};
    {
        const std::shared_lock lock(mutex_);
        if (const auto known = canopies_.find(habitat); known != canopies_.end())
            return known->second;
    }
    const Canopy canopy = growSample(habitat);
    const std::scoped_lock lock(mutex_);
    return canopies_[habitat] = canopy;
}

void FarFeatures::drawCanopy(const FarColumns& columns, sdk::Tile& tile, std::span<const sdk::Block> hostNumbers) const
{
    // This spares most columns the lock.
    std::array<std::optional<std::pair<Habitat, Canopy>>, 128> recent;
    const auto find = [&](const Habitat& habitat) {
        const int hash = habitat.biome * 7 + habitat.top * 3 + habitat.depth * 11 + (habitat.isPlanted ? 1 : 0);
        auto& slot = recent[static_cast<std::size_t>(hash) % recent.size()];
        if (!slot || slot->first != habitat)
            slot = std::pair(habitat, canopyOf(habitat));
        return slot->second;
    };
    for (int index = 0; index < SampleGrid::area; ++index) {
        const FarColumn& column = columns[index];
        const bool isWet = column.fluidTop > column.ground;
        drawFrost(tile, index, column.biome, isWet ? column.fluidTop : column.ground, isWet ? column.fluid : column.top,
                  hostNumbers);
        if (column.ground == FarColumn::none)
            continue;
        Habitat habitat = habitatOf(column);
        Canopy canopy = find(habitat);
        if (column.trees > 0) {
            habitat.isPlanted = true;
            const Canopy dense = find(habitat);
            // New trees find less and less room, so the first ones add the most.
            const float share = column.trees * (2 - column.trees);
            canopy = {dense.block, dense.height, canopy.cover + std::max(dense.cover - canopy.cover, 0.0f) * share};
        }
        sdk::Column& shown = tile.column(index % SampleGrid::side, index / SampleGrid::side);
        shown.canopy_cover =
            static_cast<std::uint16_t>(roundDown(canopy.cover * std::min(1 + column.trees, 1.0f) * 100 + 0.5));
        if (shown.canopy_cover > 0) {
            shown.canopy_block = hostNumbers[canopy.block];
            shown.canopy_height = static_cast<std::uint16_t>(roundDown(canopy.height + 0.5));
        }
    }
}

} // namespace terrane::worldgen::features
