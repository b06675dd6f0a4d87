#pragma once

#include "export/column_changes.hpp"

#include <deque>

namespace terrane {

/// A chunk's NBT from each of a dimension's folders. A missing record is empty.
struct ChunkFiles {
    std::string terrain, entities, pointsOfInterest;
};

/// Writes a column's changes into the save's own chunks. It is thread-safe.
class ChunkMerger {
public:
    /// A chunk that the save lacks gets `dataVersion` and `height`.
    ChunkMerger(ExportJob& job, int dataVersion, HeightRange height)
        : job_(job), converter_(job, MinecraftConverter::Use::CopyOfSave), dataVersion_(dataVersion), height_(height)
    {
    }

    /// Returns the records that change, and leaves the others empty. All of `stored` must be readable.
    ChunkFiles merged(const ColumnChanges& changes, const Box& quarter, const ChunkFiles& stored);

private:
    /// Returns the chunk that the generator shows where the game has not finished one, or "" if it shows the save's.
    std::string unexploredChunk(const ColumnChanges& changes, const Box& quarter, std::string_view stored);
    ChunkFiles mergedWith(const ColumnChanges& changes, const Box& quarter, const ChunkFiles& stored);
    /// Returns the part of the quarter that the chunk has room for.
    Box partWithin(const ColumnChanges& changes, const AnvilChunk& chunk, const Box& quarter);
    void repaint(SectionChange& section, const ColumnChanges& changes, const AnvilChunk& chunk, const Box& quarter);
    std::vector<std::string> mergedBlockEntities(const Slice& slice, const AnvilChunk& chunk, const Box& part);
    ChunkChange blockChange(const ColumnChanges& changes, const AnvilChunk& chunk, const Box& part,
                            std::deque<StateText>& states);
    std::vector<std::string> addedEntities(const ColumnChanges& changes, const Box& part, int dataVersion);
    std::string mergedEntities(const ColumnChanges& changes, const Box& part, std::string_view stored, int dataVersion);

    ExportJob& job_;
    MinecraftConverter converter_;
    int dataVersion_;
    HeightRange height_;
};

} // namespace terrane
