#pragma once

#include "lod/region.hpp"
#include "world/reader.hpp"

namespace terrane {

/// Inclusive.
struct WrittenRun {
    int top, bottom;
    Block block;
};

/// What the voxel layers do to one far cell. Blocks come from the pillar that has the most, so that a tower thinner
/// than a cell still shows. Air comes from the pillar that the generator was sampled at, so that a well is no crater.
struct CellEdit {
    std::vector<WrittenRun> air, blocks;
    int blockCount = 0;
};

/// Reduces the edits in a region to its cells. Nothing here is stored: it is rebuilt from the world. Any thread.
class EditSummaries {
public:
    explicit EditSummaries(std::shared_ptr<WorldReader> reader) : reader_(std::move(reader)) {}

    /// By cell. Aborts if the world cannot be read.
    std::map<int, CellEdit> of(RegionPos region, const Generator& generator, const Draft& draft = {});

private:
    /// Row by row, for the cells of one column.
    using Summary = std::shared_ptr<const std::vector<CellEdit>>;
    using Key = std::pair<int, std::vector<ChunkEdit>>;

    Summary summaryOf(ColumnPos column, const Key& key, const Generator& generator, const Draft& draft);

    std::shared_ptr<WorldReader> reader_;
    std::mutex mutex_;
    /// By level and content, so that the equal columns of a large fill, and those that an edit left alone, cost
    /// nothing.
    std::map<Key, Summary> remembered_;
    std::size_t rememberedCells_ = 0;
};

} // namespace terrane
