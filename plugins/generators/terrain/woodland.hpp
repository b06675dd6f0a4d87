#pragma once

#include "common/flora/species.hpp"
#include "landform.hpp"

namespace terrain {

/// Grows trees in three storeys: undergrowth, the canopy, and rare giants. Each storey has a grid with one candidate
/// in each cell. A tile grows all that could reach it, always in the same order, and keeps the part that falls inside.
class Woodland {
public:
    enum class Storey : std::uint8_t { Giants, Canopy, Undergrowth };

    struct Candidates {
        std::vector<Woods::Candidate> places;
        std::vector<Storey> storeys;
    };

    explicit Woodland(const terrane::sdk::Setup& setup);

    /// Returns none if the tile's columns are too far apart to show single trees.
    Candidates candidatesNear(const terrane::sdk::Tile& tile) const;
    /// Takes a spot for each candidate.
    void grow(terrane::sdk::Tile& tile, const Candidates& candidates, std::span<const Spot> spots, int seaLevel) const;
    /// Sets a column's far canopy, and returns how much of the sky that covers. `chance` is from `chanceAt`.
    float describeCanopy(terrane::sdk::Column& column, const Spot& spot, Biome biome, float chance) const;
    /// Returns the chance of a tree of the canopy at each of its candidates.
    float chanceAt(const Spot& spot, Biome biome) const;

private:
    struct Run {
        std::int8_t x, z, low, high;
        terrane::sdk::Block block;
    };
    struct Shape {
        std::vector<Run> wood, leaves;
        int reach = 0;
    };
    /// Holds a species' shapes, from the smallest to the largest.
    struct Stock {
        std::vector<Shape> shapes{};
        terrane::sdk::Block leaves = 0;
        /// The far view uses the tallest height, and the crown's area at that height.
        float height = 0, crownArea = 0;
    };
    struct Planting {
        const Shape* shape;
        int x, y, z;
        unsigned way;
    };

    static Stock stockOf(const terrane::sdk::Setup& setup, Species species, double smallest, double largest, int count);
    static void draw(terrane::sdk::Tile& tile, const Planting& planting, std::span<const Run> runs, int rootDepth);
    /// Returns null if nothing grows there.
    const Shape* choose(Storey storey, const Spot& spot, terrane::sdk::Random& random) const;

    std::uint64_t placeSeed_, shapeSeed_;
    float density_;
    /// The index is a species.
    std::array<Stock, static_cast<std::size_t>(Species::Juniper) + 1> usual_, giant_;
};

} // namespace terrain
