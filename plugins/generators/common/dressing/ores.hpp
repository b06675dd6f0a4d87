#pragma once

#include "ground.hpp"

namespace common {

/// Places small veins in the rock, each kind within its own band of depth.
class Ores {
public:
    Ores(const terrane::sdk::Setup& setup, int seaLevel);

    /// The tile must have step 1.
    void scatter(terrane::sdk::Tile& tile, const terrane::sdk::Tile::Heights& grounds) const;

private:
    struct Ore {
        terrane::sdk::Block block;
        /// The limits are in metres above sea level.
        int lowest, highest;
        /// Each cube of 32 m gets this many veins.
        int veins;
    };

    void drawVein(terrane::sdk::Tile& tile, const terrane::sdk::Tile::Heights& grounds, const Ore& ore, int bottom,
                  terrane::sdk::Random& random) const;

    std::uint64_t seed_;
    int seaLevel_, minY_;
    terrane::sdk::Block stone_, deepslate_;
    std::array<Ore, 8> ores_;
};

} // namespace common
