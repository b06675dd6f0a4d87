#pragma once

#include "world/compose.hpp"

#include <deque>

namespace terrane {

/// The world as it is seen, terrain and visible layers together, for edits that depend on it. It remembers the latest
/// columns, so it is good only until the world changes. Any thread. Failures throw Exception.
class WorldVoxels {
public:
    WorldVoxels(const Generator& generator, WorldReader& reader, std::stop_token stop = {})
        : generator_(generator), reader_(reader), stop_(std::move(stop))
    {
    }

    HeightRange height() const { return generator_.recipe().height; }
    std::shared_ptr<const Column> column(ColumnPos position) { return load(position)->column; }
    Neighbourhood around(ChunkPos at);
    Patch patch(ChunkPos at);

    const Generator& generator() const { return generator_; }
    /// Returns a chunk as it is without any edits.
    Chunk generated(ChunkPos at);
    /// What one layer or piece has written in a chunk.
    struct Contribution {
        LayerId owner;
        std::shared_ptr<const Patch> patch;
    };
    /// From the lowest up. This and the next two also work without the generator, as if there were no land.
    std::vector<Contribution> contributions(ChunkPos at);
    Block blockAt(glm::ivec3 voxel);
    /// Their `voxel` is within the chunk.
    std::vector<Attachment> attachmentsAt(glm::ivec3 voxel);

private:
    struct Entry {
        std::mutex loading;
        std::shared_ptr<const Column> column;
        /// From the first chunk up, without their blocks.
        std::vector<Patch> extras;
        ColumnEdits edits;
        bool hasEdits = false;
        /// By y, for the chunks that have edits.
        std::map<int, Chunk> beneathEdits;
    };

    /// Returns an entry that has its edits at least.
    std::shared_ptr<Entry> loadEdits(ColumnPos position);
    std::shared_ptr<const Entry> load(ColumnPos position);

    const Generator& generator_;
    WorldReader& reader_;
    const std::stop_token stop_;
    std::mutex mutex_;
    std::map<ColumnPos, std::shared_ptr<Entry>> entries_;
    std::deque<ColumnPos> oldestFirst_;
};

} // namespace terrane
