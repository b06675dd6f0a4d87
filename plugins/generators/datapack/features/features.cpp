#include "datapack/features/features.hpp"

#include "datapack/features/chunk_cache.hpp"
#include "datapack/features/far_features.hpp"
#include "datapack/features/merge.hpp"

namespace terrane::worldgen {

class Features::Parts {
public:
    Parts(GameData& data, Blocks& blocks, const Biomes& biomes, const Levels& levels, std::uint64_t seed)
        : blocks_(blocks),
          levels_(levels),
          features_(data, blocks, biomes, levels, seed),
          traits_(data, blocks),
          frost_(features_, biomes, traits_, levels.seaLevel),
          sites_(traits_, seed),
          far_(features_, traits_, frost_, sites_, levels)
    {
    }

    TerrainTile decorate(const features::TileGround& ground, int worldMaxY, bool surfaceOnly) const
    {
        const TerrainTile& land = ground.middle();
        std::vector<std::shared_ptr<const features::ChunkFeatures>> chunks;
        int highest = std::ranges::max(land.tops);
        features::SitePool::Loan loan(sites_);
        for (const features::Pos offset : features::Box({-1, 0, -1}, {2, 0, 2})) {
            chunks.push_back(chunkAt(ground, loan, (land.x() >> 4) + offset.x, (land.z() >> 4) + offset.z,
                                     std::max(worldMaxY, levels_.maxY()), surfaceOnly));
            highest = std::max(highest, chunks.back()->highestY);
        }
        // The last layer is for snow.
        TerrainTile tile(land, std::min(highest + 1, worldMaxY));
        mergeFeatures(tile, chunks, ground, traits_, surfaceOnly);
        frost_.cover(tile);
        for (int index = 0; index < TerrainTile::area; ++index)
            tile.measure(index % TerrainTile::side, index / TerrainTile::side, tile.tops[index], blocks_);
        return tile;
    }

    const features::FarFeatures& farFeatures() const { return far_; }

private:
    std::shared_ptr<const features::ChunkFeatures> chunkAt(const features::TileGround& ground,
                                                           features::SitePool::Loan& loan, int x, int z, int maxY,
                                                           bool surfaceOnly) const
    {
        const auto tileKey = [&](int dx, int dz) { return ground.tileAt(16 * (x + dx), 16 * (z + dz)).key; };
        const features::ChunkCache::Key key{
            x, z, maxY, surfaceOnly, {tileKey(-1, -1), tileKey(1, -1), tileKey(-1, 1), tileKey(1, 1)}};
        if (std::shared_ptr<const features::ChunkFeatures> kept = cache_.find(key))
            return kept;
        loan.site().start(ground, x, z, ground.middle().minY(), maxY);
        auto chunk =
            std::make_shared<const features::ChunkFeatures>(placeFeatures(features_, ground, loan.site(), surfaceOnly));
        cache_.keep(key, chunk);
        return chunk;
    }

    const Blocks& blocks_;
    Levels levels_;
    features::BiomeFeatures features_;
    features::Traits traits_;
    features::Frost frost_;
    features::SitePool sites_;
    features::FarFeatures far_;
    mutable features::ChunkCache cache_;
};

Features::Features(GameData& data, Blocks& blocks, const Biomes& biomes, const Levels& levels, std::uint64_t seed)
    : parts_(std::make_unique<const Parts>(data, blocks, biomes, levels, seed))
{
}

Features::~Features() = default;

TerrainTile Features::decorate(const Neighbours& tiles, int worldMaxY, bool surfaceOnly) const
{
    return parts_->decorate(features::TileGround(tiles), worldMaxY, surfaceOnly);
}

void Features::decorateFar(const FarColumns& columns, sdk::Tile& tile, std::span<const std::uint32_t> hostNumbers) const
{
    parts_->farFeatures().decorate(columns, tile, hostNumbers);
}

} // namespace terrane::worldgen
