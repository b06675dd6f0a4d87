#pragma once

#include "datapack/data/providers.hpp"
#include "datapack/terrain/far_tile.hpp"
#include "datapack/terrain/terrain_tile.hpp"

#include <memory>

namespace terrane::sdk {
class Tile;
} // namespace terrane::sdk

namespace terrane::worldgen {

/// The trees, plants, ores, lakes and snow of a dimension. docs/datapack-features.md says how they differ from the
/// game's. Any thread may use it, and no result depends on the order of the calls.
class Features {
public:
    /// These are carved tiles, at (dx + 1) + 3 (dz + 1). They have the same lowest layer.
    using Neighbours = std::array<std::shared_ptr<const TerrainTile>, 9>;

    /// Reads the features of every biome. Neither `blocks` nor `biomes` may grow afterwards, and both must outlive it.
    Features(GameData& data, Blocks& blocks, const Biomes& biomes, const Levels& levels, std::uint64_t seed);
    ~Features();

    /// Returns the middle tile with its features, which its `tops` and `grounds` count too. With `surfaceOnly`, some of
    /// what the open air cannot see is missing. Throws if a chunk's features take too much work.
    TerrainTile decorate(const Neighbours& tiles, int worldMaxY, bool surfaceOnly) const;
    /// Adds trees, snow and ice to a tile whose step is 2 or more, and whose ground and water have been drawn.
    /// A column whose ground the tile does not share with `columns` belongs to a save, and stays as it is.
    /// `hostNumbers` has the host's number for each `BlockId`.
    void decorateFar(const FarColumns& columns, sdk::Tile& tile, std::span<const std::uint32_t> hostNumbers) const;

private:
    class Parts;

    std::unique_ptr<const Parts> parts_;
};

} // namespace terrane::worldgen
