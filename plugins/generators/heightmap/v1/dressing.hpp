#pragma once

#include "common/following.hpp"

namespace heightmap::v1 {

/// Describes the land at one place.
struct Spot {
    bool exists = false;
    /// The height is the ground's y, not yet rounded down.
    float height = 0;
    float steepness = 0;
    terrane::sdk::Guide painted{1, 0, 0, TERRANE_NO_BIOME, 0};
    /// These noises run from -1 to 1, and vary over a few hundred metres and over a few.
    float woods = 0, detail = 0;
};

/// Covers bare heights with sand, grass, trees, rock and snow.
class Dressing {
public:
    Dressing(const terrane::sdk::Setup& setup, float summit);

    const common::Woods& woods() const { return woods_; }
    /// `spots` lie at `places`. Their noises are filled in here.
    void fill(terrane::sdk::Tile& tile, const common::Places& places,
              std::span<const common::Woods::Candidate> candidates, std::span<Spot> spots) const;

private:
    enum Cover : std::uint8_t { Sea, Beach, Lowland, Meadow, Rock, Snow, CoverCount };

    int groundOf(const Spot& spot) const;
    /// Altitude runs from 0 at the sea to 1 at the summit.
    float altitudeOf(const Spot& spot) const;
    Cover coverOf(const Spot& spot) const;
    float treeChanceAt(const Spot& spot, Cover cover) const;
    common::Tree treeAt(const Spot& spot) const;
    void fillColumn(terrane::sdk::Tile& tile, int i, int j, const Spot& spot, int filledTo) const;

    int seaLevel_, minY_, maxY_;
    float rise_, snowLine_, density_;
    common::Woods woods_;
    terrane::sdk::Noise woodsNoise_, detailNoise_;
    terrane::sdk::Block stone_, water_;
    std::array<terrane::sdk::Block, CoverCount> tops_{}, soils_{};
};

} // namespace heightmap::v1
