#pragma once

#include <terrane/setup.hpp>

#include <optional>
#include <vector>

namespace islands {

/// What one island has at one place.
struct Slice {
    static constexpr int pondAbove = 2;

    /// Into the places that were surveyed.
    int place;
    /// The y that the island hangs from, and that of its top block here.
    int level, ground;
    /// No rock lies further below `level` here.
    int deepest;
    /// From 0 in the middle to 1 at the rim.
    float outward;
    /// Of the island's tip below `level`, in metres.
    float depth;
    float woods;
    bool pond, bare;
    /// Random bits of the island's own.
    std::uint32_t character;

    /// Whether there is rock that far below `level`, given the noise there.
    bool holds(int below, float crag) const;
};

/// Where the islands are. Each tier divides the world into squares of one possible island each, which it never leaves.
class Archipelago {
public:
    static constexpr int tierCount = 4;

    explicit Archipelago(const terrane::sdk::Setup& setup);

    int seaLevel() const { return seaLevel_; }
    /// In order of place, without those where the tier has only air.
    std::vector<Slice> survey(int tier, std::vector<double> x, std::vector<double> z) const;
    /// Near the rim of an island, facing a larger one.
    TerraneSpawn viewpoint() const;

private:
    struct Island {
        double x, z;
        float radius, depth, hills;
        int level;
        std::uint32_t character;
    };

    struct Tier {
        double spacing;
        /// The range of its levels, and the most that its hills rise, as shares of the height above the sea.
        float lowest, highest, hills;
        terrane::sdk::Noise outline;
    };

    std::optional<Island> islandAt(int tier, int squareX, int squareZ) const;

    std::uint64_t seed_;
    int seaLevel_;
    float sky_, density_;
    std::vector<Tier> tiers_;
    terrane::sdk::Noise hills_, ridges_, woods_;
};

} // namespace islands
