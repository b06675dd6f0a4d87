#pragma once

#include "chunk_reader.hpp"

#include <deque>
#include <mutex>

namespace minecraft {

/// What shows of a chunk from afar, in columns some metres apart.
struct Sketch {
    struct Run {
        std::int16_t top, bottom;
        terrane::sdk::Block block : 24;
        Role role : 8;
    };
    struct Column {
        std::uint16_t firstRun;
        std::uint8_t runCount, biome;
    };

    int spacing = 2;
    /// Empty if there is no chunk to show.
    std::vector<Column> columns;
    std::vector<Run> runs;

    static Sketch of(const terrane::AnvilChunk& chunk, ChunkReader& reader);
    Sketch thinnedTo(int wider) const;

    /// x and z are within the chunk, and multiples of the spacing.
    const Column& at(int x, int z) const { return columns[x / spacing + terrane::cubeSide / spacing * (z / spacing)]; }
    std::span<const Run> runsOf(const Column& column) const
    {
        return std::span(runs).subspan(column.firstRun, column.runCount);
    }
};

/// Keeps sketches, so that one reading of a chunk serves every level of the far view. Any thread.
class Sketches {
public:
    /// Null if none that is fine enough for that step is kept.
    std::shared_ptr<const Sketch> find(ChunkPlace place, int step) const;
    std::shared_ptr<const Sketch> keep(ChunkPlace place, Sketch sketch);

private:
    struct Shelf {
        int spacing;
        std::size_t room;
        boost::unordered_flat_map<std::pair<int, int>, std::shared_ptr<const Sketch>> sketches{};
        std::deque<std::pair<int, int>> oldestFirst{};
    };

    mutable std::mutex mutex_;
    /// About 100 MB each: fine levels are needed only nearby.
    std::array<Shelf, 2> shelves_{{{8, 400'000}, {2, 40'000}}};
};

} // namespace minecraft
