#pragma once

#include "base/parallel.hpp"
#include "world/compose.hpp"

namespace terrane {

/// A count may cover this many columns of chunks: a square of 32 km.
inline constexpr std::int64_t maxColumnsInCount = 1 << 20;

struct BlockCount {
    /// By state, without air.
    std::map<std::string_view, std::int64_t> blocks;
    std::int64_t nonAir = 0, blockEntities = 0, entities = 0;
    /// Of the box's size, and of the states and their places in it. So equal content gives an equal digest anywhere.
    std::uint64_t digest = 0;
};

Result<BlockCount> countBlocks(const Generator& generator, WorldReader& reader, const Box& box, unsigned threads,
                               const Progress& progress = {});

} // namespace terrane
