#pragma once

#include "datapack/features/feature.hpp"

#include <atomic>
#include <mutex>

namespace terrane::worldgen::features {

/// Says which blocks an ore replaces, and with what.
struct OreTargets {
    using Test = std::function<bool(BlockId, int y, Random&)>;

    std::vector<std::pair<Test, BlockId>> rules;
    /// A rule's answer can change at these heights, from the one below.
    std::vector<int> borders;
    bool isRandom = false;
    /// This is the chance that a block which touches air is spared.
    float exposedLoss = 0;

    /// Returns the block itself if no rule matches.
    BlockId replacement(BlockId block, int y, Random& random) const;
    bool place(Site& site, Random& random, Pos at) const;
};

/// A blob of ore, chosen and turned but not yet drawn.
struct OreBlob {
    const Ore* ore;
    Pos at;
    int form;
};

/// The `ore` feature. Most of the blocks that features change are ore, so its blobs come from a set of ready shapes,
/// and are drawn straight into a tile where no later feature would notice the difference.
class Ore {
public:
    /// No blob extends further from its place.
    static constexpr Pos reach{14, 8, 14};

    Ore(OreTargets targets, int size) : targets_(std::move(targets)), size_(size) {}

    /// Returns nothing for a blob that would lie wholly above the land.
    std::optional<OreBlob> choose(Site& site, Random& random, Pos at) const;
    bool place(Site& site, Random& random, Pos at) const;
    /// Returns whether it changes only rock, by rules that need no chance.
    bool canBeDrawnLater(const Traits& traits) const { return prepared(traits).isPlain; }

    float exposedLoss() const { return targets_.exposedLoss; }
    /// Returns what each block becomes at a height. It is for an ore that can be drawn later, as is `isEven`.
    const BlockId* replacements(int y) const { return prepared_.tables[bandOf(y)].data(); }
    bool isEven(int lowY, int highY) const { return bandOf(lowY) == bandOf(highY); }
    /// Returns how far a chosen blob can extend along x or z.
    int width() const { return prepared_.width; }
    int runCount(const OreBlob& blob) const { return static_cast<int>(prepared_.shapes[blob.form >> 2].size()); }

    /// Calls `use(x, z, lowY, highY)` for each upright run of a blob.
    void forEachRun(const OreBlob& blob, const auto& use) const
    {
        // A blob's middle is the corner of its block, so mirroring takes 0 to -1.
        const int flipX = -(blob.form & 1);
        const int flipZ = -(blob.form >> 1 & 1);
        for (const Run run : prepared_.shapes[blob.form >> 2])
            use(blob.at.x + (run.x ^ flipX), blob.at.z + (run.z ^ flipZ), blob.at.y + run.low, blob.at.y + run.high);
    }

private:
    struct Run {
        std::int16_t x, z, low, high;
    };

    struct Prepared {
        std::vector<std::vector<Run>> shapes;
        /// There is one for each band between the targets' borders.
        std::vector<std::vector<BlockId>> tables;
        int width = 0;
        bool isPlain = false;
    };

    std::size_t bandOf(int y) const
    {
        return static_cast<std::size_t>(std::ranges::upper_bound(targets_.borders, y) - targets_.borders.begin());
    }
    const Prepared& prepared(const Traits& traits) const;
    void prepare(const Traits& traits) const;
    std::vector<Run> makeShape(double turn, Random& random) const;

    OreTargets targets_;
    int size_;
    mutable std::once_flag once_;
    mutable std::atomic<bool> isPrepared_ = false;
    mutable Prepared prepared_;
};

} // namespace terrane::worldgen::features
