#pragma once

#include "biomes.hpp"

#include <terrane/tile.hpp>

namespace common {

/// Holds one column's site and the values derived from it.
struct Plot {
    Site site;
    Biome biome;
    int ground;
    std::uint32_t randomBits;
};

/// Places rock, soil, water and small plants.
class Ground {
public:
    /// Stone gives way to deepslate this many metres below sea level.
    static constexpr int deepslateDepth = 63;

    Ground(const terrane::sdk::Setup& setup, int seaLevel);

    void fill(terrane::sdk::Tile& tile, std::span<const Plot> plots) const;
    /// Call it after growing the trees, which take precedence.
    void addPlants(terrane::sdk::Tile& tile, std::span<const Plot> plots) const;

private:
    using Block = terrane::sdk::Block;

    struct Cover {
        Block top, soil, grass;
    };

    void fillColumn(terrane::sdk::Tile& tile, int i, int j, const Plot& plot) const;
    void fillStrata(terrane::sdk::Tile& tile, int i, int j, const Plot& plot) const;
    Block topOf(const Plot& plot) const;

    int seaLevel_, minY_;
    Block stone_, andesite_, deepslate_, bedrock_, water_, ice_, sand_, sandstone_, gravel_, mud_, podzol_;
    std::array<Cover, biomeTraits.size()> covers_{};
    std::array<Block, 5> flowers_;
    /// The badlands have one band for every two metres.
    std::array<Block, 16> strata_{};
};

} // namespace common
