#pragma once

#include "datapack/biomes/biome_grid.hpp"
#include "datapack/biomes/climate_index.hpp"
#include "datapack/density/evaluator.hpp"

namespace terrane::worldgen {

using ClimateNodes = std::array<NodeId, climate::count>;

ClimateRange readClimateRange(const Json& json);
/// Reads the ranges of a biome or of a spawn's target.
ClimateBox readClimateBox(const Json& parameters);

/// Says which biome each cell of 4 × 4 × 4 m has. Any thread may use it.
class BiomeSource {
public:
    BiomeSource(GameData& data, const Json& source, const ClimateNodes& nodes, Biomes& biomes);

    /// Returns the biomes at an evaluator's places. It may move the evaluator.
    template <class Real>
    Lanes<BiomeId> sample(Evaluator<Real>& evaluator) const;
    void fill(BiomeGrid& grid, Evaluator<double>& evaluator) const;

private:
    enum class Kind : std::uint8_t { MultiNoise, Checkerboard, End };

    void readClimates(GameData& data, const Json& source, Biomes& biomes);
    template <class Real>
    Lanes<Climate> climates(Evaluator<Real>& evaluator) const;
    template <class Real>
    Lanes<BiomeId> sampleEnd(Evaluator<Real>& evaluator) const;

    Kind kind_ = Kind::Checkerboard;
    ClimateNodes nodes_;
    /// These are in the order of the index's boxes, of the board's squares, or from the End's middle to its highlands.
    std::vector<BiomeId> biomes_;
    std::optional<ClimateIndex> index_;
    int squareShift_ = 0;
};

} // namespace terrane::worldgen
