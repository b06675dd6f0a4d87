#pragma once

#include "voxel/bit_volume.hpp"

namespace terrane {

inline constexpr int maxLightLevel = 15;

/// Holds levels from 0 to 15 for a chunk and the voxels that touch it, as four bit planes. Opaque voxels hold 0.
struct LightLevels {
    std::array<PaddedBits, 4> planes;

    int at(glm::ivec3 local) const
    {
        int level = 0;
        for (int plane = 0; plane < 4; ++plane)
            level |= static_cast<int>(planes[plane].test(local)) << plane;
        return level;
    }
};

struct ChunkLight {
    LightLevels sky, block;
    /// When false, `block` is all 0 and need not be read.
    bool hasBlockLight = true;
};

/// Lights one chunk from its surroundings alone. Daylight falls undimmed to each pillar's sky floor; from there, and
/// from glowing blocks, light loses a level with each step through anything that is not opaque. Holds 180 KB of scratch
/// space: keep one for each thread.
class Lighter {
public:
    /// Making one for each job would be slow, and its alignment would fragment the heap.
    static Lighter& ofThisThread();

    /// The result is valid until the next call.
    const ChunkLight& light(const Neighbourhood& around, int chunkY);

    /// Light travels 14 voxels, and is needed one voxel outside the chunk, so this margin is enough.
    using Window = BitVolume<16>;

    struct Scratch {
        Window open, reached, next;
        PaddedBits recorded;
    };

private:
    Scratch scratch_{};
    ChunkLight light_{};
};

} // namespace terrane
