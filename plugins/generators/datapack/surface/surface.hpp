#pragma once

#include "datapack/surface/surface_rules.hpp"

#include <set>

namespace terrane::worldgen {

/// Turns a column's rock into soil, sand, bedrock and the like. It asks each rule about 64 layers at once. Any thread
/// may use it.
class Surface {
public:
    Surface(const Json& rule, const SurfaceRules::Sources& sources);

    std::span<const FlatNoise> flatNoises() const { return rules_.flatNoises; }
    int soilDepthAt(const SurfaceColumn& column) const;
    /// Applies the rules to some blocks of a run. Bit n of `layers` and `blocks[n]` are at y = `base` + n.
    void apply(const SurfaceColumn& column, const RockRun& rock, int base, LaneMask layers, BlockId* blocks) const;

    /// The game builds pillars in eroded badlands before the rules, and icebergs in frozen oceans after them.
    bool hasPillars(BiomeId biome) const { return biome == pillarBiome_; }
    bool hasIcebergs(BiomeId biome) const { return biome == icebergBiomes_[0] || biome == icebergBiomes_[1]; }
    std::optional<int> pillarTop(const SurfaceColumn& column) const;

    struct Iceberg {
        /// It lies between these, which are not included.
        int below, above;
    };
    std::optional<Iceberg> icebergAt(const SurfaceColumn& column, BiomeId biome) const;
    /// Returns the generator that an iceberg's holes and snow come from.
    Random randomAt(const SurfaceColumn& column) const { return root_.at(column.x, 0, column.z); }
    BlockId packedIce() const { return packedIce_; }
    BlockId snow() const { return snow_; }

private:
    struct Window;
    /// These are places among the flat noises.
    struct MoundNoises {
        std::size_t surface = 0, pillar = 0, roof = 0;
    };

    using Program = std::vector<SurfaceRules::Step>;

    void run(const Program& program, Window& window, LaneMask layers, BlockId* blocks) const;
    LaneMask test(const SurfaceRules::Condition& condition, Window& window, LaneMask layers) const;

    SurfaceRules rules_;
    /// Each biome has the rules without its conditions on biomes. Equal programs are kept once.
    std::set<Program> programs_;
    std::vector<const Program*> programOf_;
    const Biomes& biomes_;
    RandomFactory root_;
    int seaLevel_;
    std::size_t soilNoise_ = 0, bandNoise_ = 0;
    std::array<BlockId, 192> bands_{};
    std::optional<BiomeId> pillarBiome_;
    std::array<std::optional<BiomeId>, 2> icebergBiomes_;
    MoundNoises pillars_, icebergs_;
    BlockId packedIce_, snow_;
};

/// Returns the layers from `low` to `high`, which may lie outside 0 to 63.
constexpr LaneMask layersBetween(int low, int high)
{
    return firstLanes(std::max(high + 1, 0)) & ~firstLanes(std::max(low, 0));
}

} // namespace terrane::worldgen
