#pragma once

#include "datapack/features/biome_features.hpp"
#include "datapack/features/kinds/ore.hpp"
#include "datapack/terrain/terrain_tile.hpp"

namespace terrane::worldgen::features {

/// 3 × 3 carved tiles.
class TileGround final : public Ground {
public:
    explicit TileGround(std::span<const std::shared_ptr<const TerrainTile>, 9> tiles)
        : tiles_(tiles), firstX_(middle().x() - TerrainTile::side), firstZ_(middle().z() - TerrainTile::side)
    {
    }

    const TerrainTile& middle() const { return *tiles_[4]; }
    const TerrainTile& tileAt(int x, int z) const { return *tiles_[((x - firstX_) >> 5) + 3 * ((z - firstZ_) >> 5)]; }
    BlockId block(Pos at) const { return tileAt(at.x, at.z).at(at.x & 31, at.z & 31, at.y); }

    LandColumn column(int x, int z) const override;
    BiomeId biome(Pos at) const override { return tileAt(at.x, at.z).biomes.at(at.x, at.y, at.z); }
    float trees(int x, int z) const override;

private:
    std::span<const std::shared_ptr<const TerrainTile>, 9> tiles_;
    int firstX_, firstZ_;
};

/// All that one chunk's features change, in and around it.
struct ChunkFeatures {
    /// Nothing this far below a column's ground shows from the open air.
    static constexpr int hiddenDepth = 6;

    /// Is one step's share of the lists, up to these ends. What lies deep underground comes after all the rest, in
    /// steps that are numbered on from `BiomeFeatures::maxSteps`, so that leaving it out changes nothing above.
    struct Step {
        int number;
        std::size_t writesEnd, blobsEnd;
    };

    struct Blob : OreBlob {
        /// This many writes come before it.
        std::size_t order;
    };

    Pos corner;
    std::vector<Step> steps;
    std::vector<Write> writes;
    std::vector<Blob> blobs;
    int highestY = INT32_MIN;
};

/// Places the features of the chunk that a site has just been started on.
ChunkFeatures placeFeatures(const BiomeFeatures& features, const TileGround& ground, Site& site, bool surfaceOnly);

} // namespace terrane::worldgen::features
