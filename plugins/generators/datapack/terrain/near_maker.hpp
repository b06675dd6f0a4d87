#pragma once

#include "datapack/terrain/noise_filler.hpp"
#include "datapack/terrain/terrain.hpp"

#include <terrane/generator.h>

namespace terrane::worldgen {

/// Makes the tiles of a terrain block for block. One thread at a time may use it.
class NearMaker {
public:
    /// These are the game's stages, in their order.
    enum class Stage : std::uint8_t { Noise, Surface, Carvers };

    NearMaker(const Terrain& terrain, Stopwatch* const& stopwatch);

    /// x and z are the tile's corner. The result has no layers above its highest block.
    TerrainTile make(int x, int z, Stage last = Stage::Carvers);
    /// Moves a tile's ground and paints its biomes, as the user's landscape layers ask. There is a guide for each
    /// column, and then for the middle of each column of the tile's biome grid.
    TerrainTile reshape(const TerrainTile& original, std::span<const TerraneGuide> guides);

private:
    void moveGround(TerrainTile& tile, int i, int j, int ground, int bottom) const;

    const Terrain& terrain_;
    Stopwatch* const& stopwatch_;
    /// This one serves all work that is done place by place.
    Evaluator<double> evaluator_;
    BlockSampler sampler_;
    NoiseFiller filler_;
    ColumnNoises noises_;
};

/// Returns where a guide puts a column's ground.
int guidedGround(const TerraneGuide& guide, int ground, const Levels& world);
/// Returns the y of the fluid's top over ground that has moved. The sea fills what sinks below it.
int fluidTopOver(int ground, int oldGround, int oldTop, int seaLevel);

} // namespace terrane::worldgen
