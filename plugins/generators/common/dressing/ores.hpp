#pragma once

#include "ground.hpp"

namespace common {

/// Small veins in the rock, each kind within its own band of depth.
class Ores {
public:
    Ores(const terrane::sdk::Setup& setup, int seaLevel);

    /// For tiles of step 1.
    void scatter(terrane::sdk::Tile& tile, std::span<const Plot> plots) const;

private:
    struct Ore {
        terrane::sdk::Block block;
        /// Metres from the sea's surface.
        int lowest, highest;
        /// In each cube of 32 m.
        int veins;
    };

    void drawVein(terrane::sdk::Tile& tile, std::span<const Plot> plots, const Ore& ore, int bottom,
                  terrane::sdk::Random& random) const;

    std::uint64_t seed_;
    int seaLevel_, minY_;
    terrane::sdk::Block stone_, deepslate_;
    std::array<Ore, 8> ores_;
};

} // namespace common
