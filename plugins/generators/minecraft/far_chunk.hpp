#pragma once

#include "chunk_reader.hpp"

#include <deque>
#include <mutex>

namespace minecraft {

/// Holds what the far view shows of a chunk, in columns a few metres apart.
struct FarChunk {
    struct Run {
        std::int16_t top, bottom;
        terrane::sdk::Block block : 24;
        terrane::BlockRole role : 8;
    };
    struct Column {
        std::uint16_t firstRun;
        std::uint8_t runCount, biome;
    };

    int spacing = 2;
    /// There are no columns if there is no chunk to show.
    std::vector<Column> columns;
    std::vector<Run> runs;

    static FarChunk of(const terrane::AnvilChunk& chunk, ChunkReader& reader);
    FarChunk thinnedTo(int wider) const;

    /// x and z are within the chunk, and multiples of the spacing.
    const Column& at(int x, int z) const { return columns[x / spacing + terrane::cubeSide / spacing * (z / spacing)]; }
    std::span<const Run> runsOf(const Column& column) const
    {
        return std::span(runs).subspan(column.firstRun, column.runCount);
    }
};

/// Caches far chunks, so that one read of a chunk serves every level of the far view. It is thread-safe.
class FarChunkCache {
public:
    /// Returns null if no cached entry is fine enough for that step.
    std::shared_ptr<const FarChunk> find(ChunkPlace place, int step) const;
    std::shared_ptr<const FarChunk> insert(ChunkPlace place, FarChunk farChunk);

private:
    struct Level {
        int spacing;
        std::size_t capacity;
        boost::unordered_flat_map<std::pair<int, int>, std::shared_ptr<const FarChunk>> chunks{};
        std::deque<std::pair<int, int>> oldestFirst{};
    };

    mutable std::mutex mutex_;
    /// Each level takes about 100 MB. The fine one holds fewer chunks, since it is needed only nearby.
    std::array<Level, 2> levels_{{{8, 400'000}, {2, 40'000}}};
};

} // namespace minecraft
