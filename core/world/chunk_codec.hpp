#pragma once

#include "voxel/chunk.hpp"

namespace terrane {

/// Equal chunks give equal bytes. docs/storage.md has the format.
std::vector<std::byte> encodeChunk(const Chunk& chunk);
Result<Chunk> decodeChunk(std::span<const std::byte> stored);

} // namespace terrane
