#pragma once

#include "datapack/data/blocks.hpp"
#include "datapack/data/providers.hpp"
#include "datapack/density/noise_library.hpp"
#include "datapack/surface/surface_column.hpp"

namespace terrane::worldgen {

/// A dimension's surface rules, as they are read. Rules and conditions refer to each other by their places.
struct SurfaceRules {
    struct Condition {
        enum class Kind : std::uint8_t {
            Biome,
            FlatNoise,
            SpaceNoise,
            Gradient,
            Height,
            Water,
            FloorDepth,
            CeilingDepth,
            Cold,
            Steep,
            Hole,
            AboveSoilFloor,
        };

        Kind kind;
        bool isNegated = false, addsRockDepth = false;
        /// A height or a depth is `offset`, plus the soil's depth times `soilFactor`. A gradient ends at `range`, and a
        /// depth varies by it.
        int offset = 0, soilFactor = 0, range = 0;
        /// This is a place among the flat noises.
        std::size_t flatNoise = 0;
        const NormalNoise* noise = nullptr;
        double low = 0, high = 0;
        std::optional<RandomFactory> factory{};
        /// Says for each biome whether it is meant.
        std::vector<std::uint8_t> biomes{};
    };

    /// Rules are tried in order. A block or the bands end the search, and a condition that fails skips to `end`.
    struct Step {
        enum class Kind : std::uint8_t { Block, Bands, Condition };

        Kind kind;
        BlockId block = air;
        std::uint32_t condition = 0, end = 0;

        auto operator<=>(const Step&) const = default;
    };

    /// What reading needs.
    struct Sources {
        GameData& data;
        const Graph& graph;
        NoiseLibrary& noises;
        Blocks& blocks;
        const Biomes& biomes;
        Levels levels;
    };

    SurfaceRules(const Json& rule, const Sources& sources);

    /// Returns the noise's place in `flatNoises`.
    std::size_t addFlatNoise(FlatNoise noise);

    /// Returns the steps that can be reached in one biome.
    std::vector<Step> stepsIn(BiomeId biome) const;

    std::vector<Step> steps;
    std::vector<Condition> conditions;
    std::vector<FlatNoise> flatNoises;
};

} // namespace terrane::worldgen
