#pragma once

#include "landform.hpp"

namespace terrain {

/// One column's spot, and what follows from it.
struct Patch {
    const Spot* spot;
    Biome biome;
    /// These are the y of the ground and of the water's top, which may be lower.
    int ground, water;
    /// The trees around have this much of the sky, from 0 to 1.
    float shade;
    std::uint64_t randomBits;
    /// It is the block at the ground, or air for bare rock.
    terrane::sdk::Block top;

    /// Returns one of four random numbers from 0 to 1.
    float luck(int number) const { return static_cast<float>(randomBits >> 16 * number & 0xffff) * 0x1p-16f; }
};

/// Places rock, soil, water and small plants.
class Soil {
public:
    Soil(const terrane::sdk::Setup& setup, int seaLevel);

    /// Chooses `Patch::top`.
    terrane::sdk::Block topOf(const Patch& patch) const;
    void fill(terrane::sdk::Tile& tile, std::span<const Patch> patches) const;
    /// Call it after growing the trees, which take precedence.
    void addPlants(terrane::sdk::Tile& tile, std::span<const Patch> patches) const;

private:
    using Block = terrane::sdk::Block;
    /// Holds the rock of each height, and repeats.
    using Strata = std::array<Block, 64>;

    struct TallPlant {
        Block lower, upper;
    };

    static Strata strataOf(const terrane::sdk::Setup& setup, std::span<const char* const> rocks, int thickest);
    void fillStrata(terrane::sdk::Tile& tile, int i, int j, const Patch& patch) const;
    void fillSoil(terrane::sdk::Tile& tile, std::span<const Patch> patches) const;
    void fillWater(terrane::sdk::Tile& tile, int i, int j, const Patch& patch) const;

    Block bedOf(const Patch& patch, Block natural) const;
    Block turfOf(const Patch& patch) const;
    TallPlant plantOf(const Patch& patch) const;

    int seaLevel_, minY_;
    Block stone_, andesite_, cobblestone_, mossyCobblestone_, deepslate_, bedrock_, water_, fallingWater_, ice_, sand_,
        sandstone_, gravel_, mud_, dirt_, coarseDirt_, podzol_, moss_, turf_, grass_, fern_, deadBush_, seagrass_;
    TallPlant tallGrass_, tallFern_;
    std::array<Block, biomeTraits.size()> tops_{}, soils_{};
    std::array<Block, 7> flowers_;
    Strata greyStrata_, redStrata_, sandyStrata_;
};

} // namespace terrain
