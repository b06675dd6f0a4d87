#pragma once

#include "datapack/features/biome_features.hpp"
#include "datapack/terrain/terrain_tile.hpp"

namespace terrane::worldgen::features {

/// The `freeze_top_layer` feature, which puts ice on water and snow on whatever else the sky sees.
class Frost {
public:
    Frost(const BiomeFeatures& features, const Biomes& biomes, const Traits& traits, int seaLevel);

    /// Each takes the place of a column's highest block that is solid or a fluid.
    bool freezes(BiomeId biome, Pos top, BlockId block) const { return block == traits_.water && isCold(biome, top); }
    bool getsSnow(BiomeId biome, Pos top, BlockId block) const
    {
        return traits_.is(block, trait::holdsSnow) && isCold(biome, top.above()) && features_.of(biome).hasSnowfall;
    }

    /// The tile's `tops` may be too high, but not too low. They are raised over the snow.
    void cover(TerrainTile& tile) const;

private:
    bool isCold(BiomeId biome, Pos at) const
    {
        return at.y >= warmBelow_[biome] && biomes_.isCold(biome, at.x, at.y, at.z);
    }

    const BiomeFeatures& features_;
    const Biomes& biomes_;
    const Traits& traits_;
    /// Spares most columns the noises of the temperature, by a height for each biome.
    std::vector<int> warmBelow_;
};

} // namespace terrane::worldgen::features
