#pragma once

#include "generate/generator.hpp"
#include "landscape/section_line.hpp"
#include "voxel/column.hpp"
#include "world/reader.hpp"

namespace terrane {

/// Lays the edits at one height over a generated chunk.
Chunk composeChunk(Chunk generated, int chunkY, const ColumnEdits& edits);

/// Like `composeChunk`, this overlays the edits on `base`, and it also keeps the attachments that stay uncovered.
Patch composePatch(int chunkY, const ColumnEdits& edits, Patch base = {});
/// Moves a chunk out of a tile, with its attachments.
Patch takePatch(Tile& tile, int chunkY);

/// Adds air over everything above a height, for looking underground.
void cutAbove(ColumnEdits& edits, int ceiling, HeightRange height);

/// Adds air over a column's pillars that lie in front of a section.
void cutInFront(ColumnEdits& edits, const SectionLine& line, ColumnPos position, HeightRange height);

/// Holds a column both as generated and with its edits. The two share unedited sections.
struct ComposedColumn {
    std::shared_ptr<const Column> generated, edited;
    std::vector<ChunkEdit> edits;
    /// These are the heights of the generated ground, or of the water over it.
    std::shared_ptr<const Grounds> levels;
    /// This is null unless biomes vary with height.
    std::shared_ptr<const BiomeCells> biomeCells{};

    static ComposedColumn from(Tile tile, const BlockLooks& looks);

    /// Reuses the sections whose edits are unchanged, so that comparing addresses finds a change.
    ComposedColumn withEdits(const ColumnEdits& newEdits, const BlockLooks& looks) const;
};

} // namespace terrane
