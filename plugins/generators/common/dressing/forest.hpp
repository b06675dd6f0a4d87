#pragma once

#include "biomes.hpp"
#include "common/woods.hpp"

namespace common {

/// Chooses trees by biome.
class Forest {
public:
    explicit Forest(const terrane::sdk::Setup& setup);

    const Woods& woods() const { return woods_; }
    void grow(terrane::sdk::Tile& tile, Woods::Candidate candidate, const Site& site, int ground) const;
    void describeCanopy(terrane::sdk::Column& column, const Site& site, Biome biome) const;

private:
    float chanceAt(const Site& site, Biome biome) const;

    Woods woods_;
    float density_;
};

} // namespace common
