#pragma once

#include "base/parallel.hpp"
#include "world/compose.hpp"

namespace terrane {

/// The limit is a square of 32 km.
inline constexpr std::int64_t maxColumnsInCount = 1 << 20;

struct BlockCount {
    /// Counts each block state except air.
    std::map<std::string_view, std::int64_t> blocks;
    /// Counts the voxels of each biome, with the air.
    std::map<std::string, std::int64_t> biomes{};
    std::int64_t nonAir = 0, blockEntities = 0, entities = 0;
    /// Hashes the box's size and the states at their relative positions, so equal content matches anywhere.
    std::uint64_t digest = 0;
};

Result<BlockCount> countBlocks(const Generator& generator, WorldReader& reader, const Box& box,
                               const Executor& executor, const Progress& progress = {});

} // namespace terrane
