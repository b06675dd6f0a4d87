#pragma once

#include "base/memo.hpp"
#include "datapack/noise/perlin.hpp"

namespace terrane::worldgen {

/// The density of the End's islands, which are cones around scattered chunks. Any thread may use it.
class EndIslands {
public:
    static constexpr double lowest = -0.84375, highest = 0.5625;

    explicit EndIslands(std::uint64_t seed);

    /// The points are in blocks. Since 26.3 the island in the middle is a function of its own.
    void sample(const Points& points, bool withMiddle, Lanes<double>& values) const;

private:
    struct Island {
        int chunkX, chunkZ;
        float steepness;
    };
    using Patch = std::vector<Island>;

    Patch islandsIn(int patchX, int patchZ) const;

    SimplexNoise noise_;
    mutable Memo<Patch> patches_{20'000};
};

} // namespace terrane::worldgen
