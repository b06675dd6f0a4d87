#pragma once

#include "base/memo.hpp"
#include "world/compose.hpp"

#include <deque>

namespace terrane {

/// Gives edits the visible world: the terrain with the visible layers on it. It caches recent columns, so it is valid
/// until the world changes. It is thread-safe. Failures throw Exception.
class WorldVoxels {
public:
    /// `tiles` shares generated land with other edits, and may be null.
    WorldVoxels(const Generator& generator, WorldReader& reader, std::stop_token stop = {}, Memo<Tile>* tiles = nullptr)
        : generator_(generator), reader_(reader), stop_(std::move(stop)), tiles_(tiles)
    {
    }

    HeightRange height() const { return generator_.recipe().height; }
    std::shared_ptr<const Column> column(ColumnPos position) { return load(position)->column; }
    Neighbourhood around(ChunkPos at);
    Patch patch(ChunkPos at);

    const Generator& generator() const { return generator_; }
    WorldReader& reader() const { return reader_; }
    /// The edit writes to this layer, so its marks are what a mask reads as `painted`.
    LayerId layer() const { return layer_; }
    void setLayer(LayerId layer) { layer_ = layer; }
    /// These return a column and a chunk as they are without any edits.
    std::shared_ptr<const Tile> land(ColumnPos position) const;
    Chunk generated(ChunkPos at);
    /// Holds what one layer or piece has written in a chunk.
    struct Contribution {
        ChunkOwner owner;
        std::shared_ptr<const Patch> patch;
    };
    /// Lists the lowest first. This, `blockAt` and `attachmentsAt` also work without a running generator.
    std::vector<Contribution> contributions(ChunkPos at);
    Block blockAt(glm::ivec3 voxel);
    /// Each result's `voxel` is relative to the chunk.
    std::vector<Attachment> attachmentsAt(glm::ivec3 voxel);

private:
    struct Entry {
        std::mutex loading;
        std::shared_ptr<const Column> column;
        /// This is kept only while there is no `column`, which joining blocks can do without.
        std::shared_ptr<const Tile> land;
        /// Holds each chunk's patch without its blocks, from the lowest up.
        std::vector<Patch> extras;
        ColumnEdits edits;
        bool hasEdits = false;
        /// Holds the generated chunks that have edits, by y.
        std::map<int, Chunk> beneathEdits;
    };

    /// The entry's `column` may still be null.
    std::shared_ptr<Entry> loadEdits(ColumnPos position);
    std::shared_ptr<const Entry> load(ColumnPos position);
    Tile generate(ColumnPos position) const;

    const Generator& generator_;
    WorldReader& reader_;
    const std::stop_token stop_;
    Memo<Tile>* tiles_;
    LayerId layer_ = 0;
    std::mutex mutex_;
    std::map<ColumnPos, std::shared_ptr<Entry>> entries_;
    std::deque<ColumnPos> oldestFirst_;
};

} // namespace terrane
