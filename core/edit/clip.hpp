#pragma once

#include "edit/edit.hpp"

namespace terrane {

/// A copy of a box of a world. It is whole in itself, so it can be pasted into any other.
struct Clip {
    /// About 2048 x 256 x 1024.
    static constexpr std::int64_t maxChunks = 20'000;

    /// Where it was.
    Box box;
    /// One for each chunk that the box touches. Only what lies in the box counts.
    std::vector<Patch> patches;

    std::size_t indexOf(ChunkPos at) const
    {
        const glm::ivec3 size = box.chunks().size();
        const glm::ivec3 place = at - box.chunks().min;
        return (static_cast<std::size_t>(place.z) * size.x + place.x) * size.y + place.y;
    }

    /// Aborts if it is too large, or reaches outside the world.
    static Clip copyOf(WorldVoxels& world, const Box& box, const JobControl& job = {});

    /// For the system's clipboard.
    std::vector<std::byte> encode() const;
    static Result<Clip> decode(Bytes bytes);
};

} // namespace terrane
