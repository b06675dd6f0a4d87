#pragma once

#include "ground.hpp"

namespace common {

/// Carves tunnels where two noises are both near zero, and caverns where a third is high. Lava fills the deepest.
class Caves {
public:
    Caves(const terrane::sdk::Setup& setup, int seaLevel);

    /// The tile must have step 1. A column's top block is never removed, so tunnels open only in steep slopes.
    void carve(terrane::sdk::Tile& tile, std::span<const Plot> plots) const;

private:
    int ceilingOf(const Plot& plot) const;

    terrane::sdk::Noise tunnelsA_, tunnelsB_, caverns_;
    terrane::sdk::Block lava_;
    int seaLevel_, floor_, lavaLevel_;
};

} // namespace common
