#pragma once

#include "base/memo.hpp"
#include "datapack/biomes/biome_source.hpp"
#include "datapack/carvers/carver.hpp"

namespace terrane::worldgen {

/// The carvers of a dimension's biomes. Each tunnel is traced once, and kept for all chunks that it may reach. Any
/// thread may use it.
class Carvers {
public:
    /// A chunk is carved by the tunnels that start within this many chunks of it.
    static constexpr int reach = 8;

    /// The tunnels that start in one chunk, and the inclusive rectangle of chunks that they touch.
    struct Source {
        int chunkX, chunkZ;
        std::vector<Tunnel> tunnels;
        int west = INT32_MAX, north = INT32_MAX, east = INT32_MIN, south = INT32_MIN;
    };

    Carvers(GameData& data, std::span<const Biome> biomes, const BiomeSource& source, const Levels& levels,
            Blocks& blocks, std::uint64_t seed);

    /// Returns the sources that touch the tile with this corner, in the game's order.
    std::vector<std::shared_ptr<const Source>> near(int x, int z, Evaluator<double>& evaluator) const;

    const BlockId caveAir, grass, mycelium, dirt;

private:
    static constexpr int patchSide = 8;
    using Patch = std::vector<Source>;

    Patch trace(int patchX, int patchZ, Evaluator<double>& evaluator) const;

    const BiomeSource& source_;
    std::uint64_t seed_;
    SineTable sines_;
    std::map<const void*, Carver> carvers_;
    std::vector<std::vector<const Carver*>> ofBiome_;
    bool areSameEverywhere_ = true;
    mutable Memo<Patch> patches_{100};
};

} // namespace terrane::worldgen
