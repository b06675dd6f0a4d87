#pragma once

#include "datapack/data/blocks.hpp"
#include "datapack/data/providers.hpp"

namespace terrane::worldgen {

class Carver;

/// A chain of ellipsoids that a carver digs.
struct Tunnel {
    struct Bubble {
        double x, y, z, radius, halfHeight;
        /// Counts the steps that the tunnel has left.
        int remaining;
    };

    const Carver* carver;
    std::vector<Bubble> bubbles{};
    /// The game gives up on a tunnel and its branches once it seems too far from the chunk. A room has no thickness.
    std::optional<float> thickness{};
    bool isBranch = false;
    /// A cave's floor is flat at this share of its half height. A canyon has a width for each layer instead.
    double floor = -1;
    std::vector<float> narrowness{};
};

/// The game's table of sines, whose steps shape its tunnels.
class SineTable {
public:
    explicit SineTable(int dataVersion);

    float sine(float angle) const { return at(angle, 0); }
    float cosine(float angle) const { return at(angle, 16384); }

private:
    float at(float angle, float phase) const;

    bool indexesInDouble_;
    std::vector<float> sines_;
};

/// One of a pack's configured carvers.
class Carver {
public:
    Carver(const Json& json, const Levels& levels, Blocks& blocks, const SineTable& sines);

    /// Adds the tunnels that start in a chunk, if any. `random` has been seeded for it.
    void dig(Random& random, int chunkX, int chunkZ, std::vector<Tunnel>& tunnels) const;

    bool replaces(BlockId block) const { return listed_->contains(block) != listsExceptions_; }
    /// At and below this, it leaves lava.
    int lavaLevel() const { return lavaLevel_; }
    /// The Nether's carver leaves cave air, and asks no aquifer.
    bool isForNether() const { return isForNether_; }

private:
    struct Cave {
        IntProvider count;
        FloatProvider width, height, floor, roomHeight, thickness, firstHeight;
        bool hasGiants = false;
    };
    struct Canyon {
        FloatProvider pitch, height, thickness, length, width;
        int smoothness;
        float heightAtEnds, heightInMiddle;
    };
    struct Walker;

    void readCave(const Json& config, bool isClassic);
    void digCaves(const Cave& cave, Random& random, int x, int z, std::vector<Tunnel>& tunnels) const;
    void digCanyon(const Canyon& canyon, Random& random, int x, int z, std::vector<Tunnel>& tunnels) const;

    const SineTable& sines_;
    Levels levels_;
    float probability_;
    IntProvider y_;
    const BlockSet* listed_;
    bool listsExceptions_, isForNether_;
    int lavaLevel_;
    std::optional<Cave> cave_;
    std::optional<Canyon> canyon_;
};

} // namespace terrane::worldgen
