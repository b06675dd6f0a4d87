#pragma once

#include <terrane/setup.hpp>

#include <optional>
#include <vector>

namespace islands {

/// Describes one island at one place.
struct Slice {
    static constexpr int pondAbove = 2;

    /// Indexes the places that were surveyed.
    int place;
    /// The island hangs from the y `level`, and its top block here is at `ground`.
    int level, ground;
    /// No rock lies further below `level` here.
    int deepest;
    /// Runs from 0 in the middle to 1 at the rim.
    float outward;
    /// The island's tip lies this many metres below `level`.
    float depth;
    float woods;
    bool pond, bare;
    /// These bits are the same all over one island.
    std::uint32_t randomBits;

    /// Returns whether there is rock that far below `level`, given the noise there.
    bool hasRock(int below, float crag) const;
};

/// Places the islands. Each tier divides the world into squares, and each square wholly contains at most one island.
class Archipelago {
public:
    static constexpr int tierCount = 4;

    explicit Archipelago(const terrane::sdk::Setup& setup);

    int seaLevel() const { return seaLevel_; }
    /// Returns slices in order of place, omitting the places where the tier has only air.
    std::vector<Slice> survey(int tier, std::vector<double> x, std::vector<double> z) const;
    /// Finds a place near the rim of an island that faces a larger island.
    TerraneSpawn viewpoint() const;

private:
    struct Island {
        double x, z;
        float radius, depth, hills;
        int level;
        std::uint32_t randomBits;
    };

    struct Tier {
        double spacing;
        /// The range of levels and the highest hills are fractions of the height above the sea.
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
