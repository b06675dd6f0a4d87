#include "datapack/features/merge.hpp"

namespace terrane::worldgen::features {
namespace {

/// Settles a write that finds another block than its feature saw, because of a neighbouring chunk or an ore.
BlockId settle(const Traits& traits, const Write& write, BlockId held)
{
    if (traits.is(held, trait::fixed | trait::log))
        return held;
    if (traits.is(write.block, trait::leaves)) {
        if (!traits.is(held, trait::leaves))
            return traits.is(held, trait::yields) ? write.block : held;
        return traits[held].distance <= traits[write.block].distance ? held : write.block;
    }
    if (traits.is(write.block, trait::empty | trait::liquid))
        return write.block;
    if (!traits.is(write.block, trait::sturdy)) {
        constexpr unsigned medium = trait::empty | trait::liquid | trait::water | trait::lava;
        const bool isSameMedium = (traits[held].bits & medium) == (traits[write.seen].bits & medium);
        return isSameMedium && traits.is(held, trait::empty | trait::liquid) ? write.block : held;
    }
    if (!traits.is(write.seen, trait::sturdy) || traits.is(write.block, trait::log))
        return write.block;
    // What was to replace ground spares ores and what has been dug out since, and what was for soil needs soil.
    const bool hasLostSoil = traits.is(write.seen, trait::soil) && !traits.is(held, trait::soil);
    return hasLostSoil || traits.is(held, trait::ore | trait::empty | trait::liquid) ? held : write.block;
}

class Merger {
public:
    Merger(TerrainTile& tile, const TileGround& ground, const Traits& traits, bool surfaceOnly)
        : tile_(tile), ground_(ground), traits_(traits), surfaceOnly_(surfaceOnly)
    {
    }

    void drawStep(const ChunkFeatures& chunk, std::size_t step)
    {
        std::size_t next = step == 0 ? 0 : chunk.steps[step - 1].writesEnd;
        const Pos origin = chunk.corner - Pos{tile_.x(), 0, tile_.z()};
        const auto drawWritesUpTo = [&](std::size_t end) {
            for (const Write& write : std::span(chunk.writes).subspan(next, end - next))
                if (isInTile(origin.x + write.x, origin.z + write.z))
                    draw(write, origin.x + write.x, origin.z + write.z);
            next = end;
        };
        for (std::size_t at = step == 0 ? 0 : chunk.steps[step - 1].blobsEnd; at < chunk.steps[step].blobsEnd; ++at) {
            drawWritesUpTo(chunk.blobs[at].order);
            draw(chunk.blobs[at]);
        }
        drawWritesUpTo(chunk.steps[step].writesEnd);
    }

    /// Removes the plants that have lost their hold or their other half.
    void removeLoosePlants()
    {
        while (!plants_.empty()) {
            const Pos at = plants_.back();
            plants_.pop_back();
            if (const BlockId block = tile_.at(at.x, at.z, at.y); !holds(block, at)) {
                tile_.column(at.x, at.z)[at.y - tile_.minY()] = traits_.is(block, trait::water) ? traits_.water : air;
                plants_.insert(plants_.end(), {at.above(), at.below()});
            }
        }
    }

private:
    static bool isInTile(int i, int j) { return static_cast<unsigned>(i | j) < TerrainTile::side; }

    void draw(const Write& write, int i, int j)
    {
        if (write.y > tile_.maxY())
            return;
        BlockId& held = tile_.column(i, j)[write.y - tile_.minY()];
        const BlockId before = held;
        held = held == write.seen ? write.block : settle(traits_, write, held);
        std::int16_t& top = tile_.tops[i + TerrainTile::side * j];
        top = std::max(top, write.y);
        if (!traits_.is(write.block, trait::sturdy | trait::leaves))
            plants_.push_back({i, write.y, j});
        if (traits_.is(held, trait::empty | trait::liquid) || traits_.is(before, trait::lowerHalf | trait::upperHalf))
            plants_.insert(plants_.end(), {{i, write.y + 1, j}, {i, write.y - 1, j}});
    }

    void draw(const OreBlob& blob)
    {
        const Ore& ore = *blob.ore;
        const int x = blob.at.x - tile_.x();
        const int z = blob.at.z - tile_.z();
        if (std::min(x, z) < -ore.width() || std::max(x, z) >= TerrainTile::side + ore.width())
            return;
        const bool isSimple = ore.exposedLoss() == 0 && ore.isEven(blob.at.y - Ore::reach.y, blob.at.y + Ore::reach.y);
        const BlockId* becomes = ore.replacements(blob.at.y);
        const int minY = tile_.minY();
        ore.forEachRun({&ore, {x, blob.at.y, z}, blob.form}, [&](int i, int j, int low, int high) {
            if (!isInTile(i, j))
                return;
            const int ground = tile_.grounds[i + TerrainTile::side * j];
            low = std::max(low, surfaceOnly_ ? std::max(minY, ground - ChunkFeatures::hiddenDepth) : minY);
            high = std::min({high, ground, tile_.maxY()});
            BlockId* column = tile_.column(i, j).data();
            for (int y = low; y <= high; ++y)
                column[y - minY] = isSimple ? becomes[column[y - minY]] : oreAt(ore, column[y - minY], {i, y, j});
        });
    }

    BlockId oreAt(const Ore& ore, BlockId held, Pos inTile) const
    {
        const BlockId block = ore.replacements(inTile.y)[held];
        if (block == held || ore.exposedLoss() == 0)
            return block;
        const Pos at = inTile + Pos{tile_.x(), 0, tile_.z()};
        const bool isExposed =
            std::ranges::any_of(ways, [&](Pos way) { return traits_.is(ground_.block(at + way), trait::empty); });
        return isExposed && randomAt(0, at).single() < ore.exposedLoss() ? held : block;
    }

    bool holds(BlockId block, Pos at) const
    {
        const BlockTraits& plant = traits_[block];
        const auto neighbour = [&](int dy) { return tile_.at(at.x, at.z, at.y + dy); };
        if (traits_.is(block, trait::lowerHalf | trait::upperHalf)) {
            const bool isLower = traits_.is(block, trait::lowerHalf);
            if (traits_[neighbour(isLower ? 1 : -1)].dry != traits_[plant.otherHalf].dry)
                return false;
        }
        if (plant.support == Support::None)
            return true;
        const BlockId base = neighbour(plant.support == Support::Ceiling ? 1 : -1);
        return !traits_.is(base, plant.support == Support::Water ? trait::empty : trait::empty | trait::liquid);
    }

    TerrainTile& tile_;
    const TileGround& ground_;
    const Traits& traits_;
    bool surfaceOnly_;
    /// These places, which count columns from the tile's corner, may hold plants that have to go.
    std::vector<Pos> plants_;
};

} // namespace

void mergeFeatures(TerrainTile& tile, std::span<const std::shared_ptr<const ChunkFeatures>> chunks,
                   const TileGround& ground, const Traits& traits, bool surfaceOnly)
{
    Merger merger(tile, ground, traits, surfaceOnly);
    std::vector<std::size_t> next(chunks.size());
    for (int step = 0; step < 2 * BiomeFeatures::maxSteps; ++step)
        for (std::size_t at = 0; at < chunks.size(); ++at)
            if (const ChunkFeatures& chunk = *chunks[at];
                next[at] < chunk.steps.size() && chunk.steps[next[at]].number == step)
                merger.drawStep(chunk, next[at]++);
    merger.removeLoosePlants();
}

} // namespace terrane::worldgen::features
