#pragma once

#include "datapack/carvers/carvers.hpp"
#include "datapack/surface/tile_surfacer.hpp"
#include "datapack/terrain/aquifer.hpp"

namespace terrane::worldgen {

/// Digs tunnels out of one chunk of a tile.
class ChunkCarving {
public:
    /// x and z are the chunk's corner.
    ChunkCarving(const Carvers& carvers, const Router& router, const Blocks& blocks, TerrainTile& tile, int x, int z,
                 const Aquifer& aquifer, TileSurfacer& surfacer);

    void carve(const Carvers::Source& source);

private:
    /// Returns false if the game gives up on the tunnel.
    bool follow(const Tunnel& tunnel);
    void hollow(const Tunnel& tunnel, const Tunnel::Bubble& bubble);
    void open(const Carver& carver, int i, int j, int y, bool& hasMetTurf);

    const Carvers& carvers_;
    const Router& router_;
    const Blocks& blocks_;
    TerrainTile& tile_;
    int x_, z_;
    const Aquifer& aquifer_;
    TileSurfacer& surfacer_;
    /// The game tries each block once. This has a bit for each, by column.
    int wordsInColumn_;
    std::vector<std::uint64_t> visited_;
};

} // namespace terrane::worldgen
