#pragma once

#include "tree_shapes.hpp"

#include <terrane/setup.hpp>

#include <vector>

namespace common {

/// Places trees. Each cell of a grid has one candidate position. A tile grows every tree that could reach it, always in
/// the same order, and keeps the part that falls inside.
class Woods {
public:
    struct Candidate {
        int x, z;
    };

    explicit Woods(const terrane::sdk::Setup& setup);

    /// Returns none if the tile's columns are too far apart to show single trees.
    std::vector<Candidate> candidatesNear(const terrane::sdk::Tile& tile) const;
    /// `storey` tells apart trees that stand above each other.
    terrane::sdk::Random randomFor(Candidate candidate, int storey = 0) const
    {
        return {shapeSeed_, candidate.x, candidate.z, storey};
    }
    void grow(terrane::sdk::Tile& tile, Tree tree, Candidate candidate, int ground, terrane::sdk::Random random) const;
    /// Sets a column's far canopy, given that each candidate grows `tree` with the probability `chance`.
    void describeCanopy(terrane::sdk::Column& column, Tree tree, float chance) const;

private:
    struct Wood {
        terrane::sdk::Block log, leaves;
        /// The far view uses this typical height.
        std::uint16_t height;
        float crownArea;
    };

    static Wood woodOf(const terrane::sdk::Setup& setup, const char* species, std::uint16_t height, float crownArea);

    std::uint64_t placeSeed_, shapeSeed_;
    std::array<Wood, treeKindCount> woods_;
};

/// Lists where a tile must sample the land: at its columns, and then at the tree candidates.
struct Places {
    Places(const terrane::sdk::Tile& tile, std::span<const Woods::Candidate> candidates);

    std::vector<double> x, z;
};

} // namespace common
