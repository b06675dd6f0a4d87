#pragma once

#include "biomes.hpp"

#include <terrane/tile.hpp>

namespace terrain {

/// Trees. The land is divided into plots of one possible tree each, and a tile grows every tree that could reach it,
/// always in the same order, keeping the part that falls inside.
class Forest {
public:
    struct Seedling {
        int x, z;
    };

    struct Wood {
        terrane::sdk::Block log, leaves;
        /// Typical, for the far view.
        std::uint16_t height;
        float crownArea;
    };

    explicit Forest(const terrane::sdk::Setup& setup);

    /// None when the tile's columns are too far apart to show single trees.
    std::vector<Seedling> seedlingsNear(const terrane::sdk::Tile& tile) const;
    void grow(terrane::sdk::Tile& tile, Seedling seedling, const Site& site, int ground) const;
    void describeCanopy(terrane::sdk::Column& column, const Site& site, Biome biome) const;

private:
    std::uint64_t placeSeed_, shapeSeed_;
    float density_;
    std::array<Wood, treeKindCount> woods_;
};

} // namespace terrain
