#include "datapack/features/chunk_features.hpp"

namespace terrane::worldgen::features {
namespace {

class ChunkPlacer {
public:
    ChunkPlacer(const BiomeFeatures& features, const TileGround& ground, Site& site, bool surfaceOnly)
        : features_(features), ground_(ground), site_(site), surfaceOnly_(surfaceOnly)
    {
        result_.corner = site.corner();
        measureLand();
        findBiomes();
    }

    ChunkFeatures run()
    {
        // The Plant brush adds to the vegetation, which is the game's last step but one.
        constexpr int vegetationStep = 9;
        for (int number = 0; std::cmp_less(number, biomeCounts_.size()); ++number)
            if (biomeCounts_[number] > 0)
                place(number);
        if (!ground_.tileAt(result_.corner.x, result_.corner.z).trees.empty()) {
            features_.plantTrees(site_, ground_);
            endStep(std::max(vegetationStep, result_.steps.empty() ? 0 : result_.steps.back().number));
        }

        site_.writeOnlyUpTo(lowestLand_ - ChunkFeatures::hiddenDepth);
        for (Buried& buried : buried_) {
            const BiomeFeatures::Entry& entry = begin(buried.entry);
            finish(*entry.placed, buried.random, buried.at, entry.placed->heightKnownAfter);
            endStep(BiomeFeatures::maxSteps + entry.step);
        }
        result_.writes.assign(site_.writes().begin(), site_.writes().end());
        for (const Write& write : result_.writes)
            result_.highestY = std::max<int>(result_.highestY, write.y);
        return std::move(result_);
    }

private:
    /// A placement this far below the site's lowest ground cannot show, unless it climbs.
    static constexpr int buriedDepth = 24;

    struct Buried {
        int entry;
        Pos at;
        Random random;
    };

    void measureLand()
    {
        std::int16_t lowest = INT16_MAX;
        std::int16_t highest = INT16_MIN;
        for (const Pos chunk : Box::square(1)) {
            const Pos corner = result_.corner + chunk * 16;
            const auto& grounds = ground_.tileAt(corner.x, corner.z).grounds;
            for (int j = 0; j < 16; ++j)
                for (const std::int16_t y :
                     std::span(grounds).subspan((corner.x & 31) + 32 * ((corner.z & 31) + j), 16)) {
                    lowest = std::min(lowest, y);
                    highest = std::max(highest, y);
                }
        }
        lowestLand_ = lowest;
        site_.highestLand = highest;
    }

    /// Counts the biomes that have each feature, among those that the chunk's blocks can be in.
    void findBiomes()
    {
        const BiomeGrid& grid = ground_.tileAt(result_.corner.x, result_.corner.z).biomes;
        std::vector<BiomeId> found;
        const Pos first{result_.corner.x >> 2, 0, result_.corner.z >> 2};
        for (const Pos cell : Box(first - Pos{1, 0, 1}, first + Pos{4, 0, 4})) {
            int last = -1;
            for (const BiomeId biome : grid.column(cell.x, cell.z))
                if (std::exchange(last, biome) != biome && !std::ranges::contains(found, biome))
                    found.push_back(biome);
        }
        biomeCount_ = static_cast<int>(found.size());
        biomeCounts_.resize(features_.entries().size());
        for (const BiomeId biome : found)
            for (const int entry : features_.of(biome).all)
                ++biomeCounts_[entry];
    }

    const BiomeFeatures::Entry& begin(int number)
    {
        const BiomeFeatures::Entry& entry = features_.entries()[number];
        site_.task = {entry.name, entry.biomes, biomeCounts_[number] == biomeCount_, entry.placed->needsOpenSky};
        return entry;
    }

    void place(int number)
    {
        const BiomeFeatures::Entry& entry = begin(number);
        const PlacedFeature& placed = *entry.placed;
        const std::size_t split = placed.outline.climbs ? 0 : placed.heightKnownAfter;
        Random random = randomAt(entry.salt, result_.corner.atY(0));
        placed.visit(site_, random, result_.corner, 0, split, [&](Random& own, Pos at) {
            if (split == 0 || at.y > lowestLand_ - buriedDepth) {
                finish(placed, own, at, split);
            } else if (!surfaceOnly_) {
                // The limit on work bounds this list too.
                site_.spend(4);
                buried_.push_back({number, at, own});
            }
            return true;
        });
        endStep(entry.step);
    }

    void finish(const PlacedFeature& placed, Random& random, Pos start, std::size_t firstModifier)
    {
        const Ore* ore = placed.feature->ore;
        placed.visit(site_, random, start, firstModifier, placed.modifiers.size(), [&](Random& own, Pos at) {
            // A blob from within the chunk stays within the site.
            if (ore == nullptr || !site_.isInChunk(at) || !ore->canBeDrawnLater(site_.traits))
                return (*placed.feature)(site_, own, at);
            if (const std::optional<OreBlob> blob = ore->choose(site_, own, at)) {
                site_.spend(4 + ore->runCount(*blob));
                result_.blobs.push_back({*blob, site_.writes().size()});
            }
            return true;
        });
    }

    void endStep(int number)
    {
        if (result_.steps.empty() || result_.steps.back().number != number)
            result_.steps.emplace_back();
        result_.steps.back() = {number, site_.writes().size(), result_.blobs.size()};
    }

    const BiomeFeatures& features_;
    const TileGround& ground_;
    Site& site_;
    bool surfaceOnly_;
    int lowestLand_ = 0, biomeCount_ = 0;
    std::vector<int> biomeCounts_;
    std::vector<Buried> buried_;
    ChunkFeatures result_;
};

} // namespace

LandColumn TileGround::column(int x, int z) const
{
    const TerrainTile& tile = tileAt(x, z);
    const std::span<const BlockId> blocks = tile.column(x & 31, z & 31);
    const int index = (x & 31) + TerrainTile::side * (z & 31);
    const int top = std::min<int>(tile.tops[index], tile.maxY());
    return {blocks.data(), static_cast<unsigned>(top - tile.minY() + 1), tile.grounds[index],
            static_cast<std::int16_t>(top)};
}

float TileGround::trees(int x, int z) const
{
    const std::vector<float>& guides = tileAt(x, z).trees;
    return guides.empty() ? 0 : guides[(x & 31) + TerrainTile::side * (z & 31)];
}

ChunkFeatures placeFeatures(const BiomeFeatures& features, const TileGround& ground, Site& site, bool surfaceOnly)
{
    return ChunkPlacer(features, ground, site, surfaceOnly).run();
}

} // namespace terrane::worldgen::features
