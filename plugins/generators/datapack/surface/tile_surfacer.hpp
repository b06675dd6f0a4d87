#pragma once

#include "datapack/surface/surface.hpp"
#include "datapack/terrain/rough_surface.hpp"
#include "datapack/terrain/router.hpp"
#include "datapack/terrain/terrain_tile.hpp"

namespace terrane::worldgen {

/// Applies the surface to the blocks of one near tile, and keeps its heights up to date.
class TileSurfacer {
public:
    /// No pillar or iceberg reaches more than this above the sea, or above y = 64.
    static constexpr int tallestMound = 128;

    TileSurfacer(const Surface& surface, const Router& router, const Blocks& blocks, TerrainTile& tile,
                 ColumnNoises& noises, RoughSurface::Reader& roughSurface);

    void coverAll();
    /// Treats one block as the top of the ground, as the game does with dirt that a carver has bared.
    void coverBared(int i, int j, int y, bool isUnderFluid);
    /// Applies the rules again to the top of a column whose ground has been moved, down to a y.
    void coverMoved(int i, int j, int bottom);

private:
    SurfaceColumn columnAt(int i, int j);
    std::span<const BiomeSpan> biomesAround(int i, int j);
    void coverRuns(const SurfaceColumn& column, int bottom);
    void addPillar(const SurfaceColumn& column);
    void addIceberg(const SurfaceColumn& column, BiomeId biome, int firstAir);

    const Surface& surface_;
    const Router& router_;
    const Blocks& blocks_;
    TerrainTile& tile_;
    ColumnNoises& noises_;
    /// These are the rough heights at the corners of the tile's chunks, at i + 3 j.
    std::array<int, 9> corners_{};
    /// The columns between any 2 × 2 cells of biomes share their spans.
    std::array<std::vector<BiomeSpan>, 81> spans_;
};

} // namespace terrane::worldgen
