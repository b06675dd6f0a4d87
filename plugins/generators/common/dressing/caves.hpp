#pragma once

#include "site.hpp"

namespace common {

/// Carves tunnels where two noises are both near zero, and caverns where a third is high. Lava fills the deepest.
class Caves {
public:
    Caves(const terrane::sdk::Setup& setup, int seaLevel);

    /// The tile must have step 1. Nothing is removed above a column's ceiling.
    void carve(terrane::sdk::Tile& tile, const terrane::sdk::Tile::Heights& ceilings) const;

private:
    terrane::sdk::Noise tunnelsA_, tunnelsB_, caverns_;
    terrane::sdk::Block lava_;
    int seaLevel_, floor_, lavaLevel_;
};

} // namespace common
