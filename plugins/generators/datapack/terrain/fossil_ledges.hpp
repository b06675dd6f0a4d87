#pragma once

#include "base/memo.hpp"
#include "datapack/density/block_sampler.hpp"
#include "datapack/terrain/router.hpp"

namespace terrane::worldgen {

/// The level ground that the game makes under a structure. The rectangle is inclusive.
struct Ledge {
    static constexpr int reach = 12;

    int west, north, east, south, y;

    /// Returns whether it may change a cube of blocks with this lowest corner.
    bool reaches(int x, int cubeY, int z, int side) const
    {
        return x + side > west - reach && x < east + reach && z + side > north - reach && z < south + reach &&
               cubeY + side > y - reach && cubeY < y + reach;
    }
    /// Returns what it adds to the final density.
    double densityAt(int x, int blockY, int z) const;
};

/// Finds the ledges of the Nether's fossils. Structures are left out, but these shape much of a soul sand valley's
/// floor. Any thread may use it.
class FossilLedges {
public:
    FossilLedges(GameData& data, const Router& router, const Biomes& biomes, const BiomeSource& source,
                 std::uint64_t seed);

    /// Returns those that reach the tile with this corner.
    std::vector<Ledge> near(int x, int z, Evaluator<double>& evaluator, BlockSampler& sampler) const;

private:
    std::optional<Ledge> ledgeIn(int regionX, int regionZ, Evaluator<double>& evaluator, BlockSampler& sampler) const;
    std::optional<int> floorBelow(int x, int y, int z, BlockSampler& sampler) const;

    const Router& router_;
    const BiomeSource& source_;
    std::uint64_t seed_;
    /// This is empty if the dimension has no fossils.
    std::vector<BiomeId> biomes_;
    IntProvider y_;
    /// There is one try in each region of `spacing_` chunks a side.
    int spacing_ = 1, separation_ = 0, salt_ = 0;
    mutable Memo<std::optional<Ledge>> ledges_{4000};
};

} // namespace terrane::worldgen
