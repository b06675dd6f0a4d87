#pragma once

// `terrain` and `heightmap` 2 use this folder, so what it generates for them must not change.

#include "caves.hpp"
#include "forest.hpp"
#include "ores.hpp"

namespace common {

/// Turns sites into blocks: rock, soil and water, ores and caves, and each biome's trees and plants.
class Dressing {
public:
    /// Reads the settings `trees` and `caves`, and declares the biomes. `seaLevel` is within the world's height.
    Dressing(const terrane::sdk::Setup& setup, int seaLevel);

    const Woods& woods() const { return forest_.woods(); }
    int groundAt(const Site& site) const;
    /// `sites` must start with the sites of the tile's `Places`.
    void fill(terrane::sdk::Tile& tile, std::span<const Woods::Candidate> candidates,
              std::span<const Site> sites) const;

private:
    int caveCeilingOf(const Plot& plot) const;
    std::vector<Plot> describe(terrane::sdk::Tile& tile, std::span<const Site> sites) const;

    Ground ground_;
    Forest forest_;
    Caves caves_;
    Ores ores_;
    std::uint64_t columnSeed_;
    int seaLevel_, minY_, maxY_;
    bool hasCaves_;
};

} // namespace common
