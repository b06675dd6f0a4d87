#pragma once

#include "world/chunk_codec.hpp"

namespace terrane {

/// Holds a self-contained copy of a box of voxels, which can be pasted into any world.
struct Clip {
    /// The limit is about 2048 x 256 x 1024 voxels.
    static constexpr std::int64_t maxChunks = 20'000;

    /// The clip was copied from this box.
    Box box;
    /// Each chunk that the box touches has a patch. Voxels outside the box are ignored.
    std::vector<Patch> patches;

    std::size_t indexOf(ChunkPos at) const
    {
        const glm::ivec3 size = box.chunks().size();
        const glm::ivec3 place = at - box.chunks().min;
        return (static_cast<std::size_t>(place.z) * size.x + place.x) * size.y + place.y;
    }

    /// Encodes the clip for the system's clipboard, or as a world's copy of an object.
    std::vector<std::byte> encode() const;
    static Result<Clip> decode(std::span<const std::byte> bytes);
};

} // namespace terrane
