#pragma once

#include "generate/generator.hpp"
#include "voxel/column.hpp"
#include "world/reader.hpp"

namespace terrane {

/// Lays the edits at one height over a generated chunk.
Chunk composeChunk(Chunk generated, int chunkY, const ColumnEdits& edits);

/// Also with the attachments that no higher layer has written over. With no base, it has only what the edits write.
Patch composePatch(int chunkY, const ColumnEdits& edits, Patch base = {});
/// Takes a chunk, and its attachments, out of a tile.
Patch takePatch(Tile& tile, int chunkY);

/// Adds air over everything above a height, for looking underground.
void cutAbove(ColumnEdits& edits, int ceiling, HeightRange height);

/// A column as generated, and as it is with its edits. Unedited sections are shared between the two.
struct ComposedColumn {
    std::shared_ptr<const Column> generated, edited;
    std::vector<ChunkEdit> edits;
    /// Of the generated ground, or of the water over it.
    std::shared_ptr<const Grounds> levels;

    static ComposedColumn from(Tile tile, const BlockLooks& looks);

    /// Keeps the sections whose edits are the same as now, so that a change is found by comparing addresses.
    ComposedColumn withEdits(const ColumnEdits& newEdits, const BlockLooks& looks) const;
};

} // namespace terrane
