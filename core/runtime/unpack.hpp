#pragma once

#include "light/light.hpp"

#include <span>

namespace terrane {

/// A caller's array for a box. It runs along y, then x, then z.
template <class Value>
struct BoxArray {
    Box box;
    Value* values;

    Value* at(glm::ivec3 voxel) const
    {
        const glm::ivec3 offset = voxel - box.min;
        return values + offset.y + std::ptrdiff_t{box.size().y} * (offset.x + std::ptrdiff_t{box.size().x} * offset.z);
    }
};

/// Writes the part of a chunk that lies in the box. `ids` has an entry for each of its palette's.
void unpackBlocks(const Chunk& chunk, ChunkPos at, std::span<const std::uint16_t> ids,
                  const BoxArray<std::uint16_t>& out);
/// Writes sky light in the high four bits, and block light in the low four.
void unpackLight(const ChunkLight& light, ChunkPos at, const BoxArray<std::uint8_t>& out);

} // namespace terrane
