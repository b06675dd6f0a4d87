#pragma once

#include "lod/region.hpp"
#include "world/reader.hpp"

namespace terrane {

/// A vertical run of one block. Both ends are inclusive.
struct WrittenRun {
    int top, bottom;
    Block block;
};

/// The edits in one far cell. Blocks come from the fullest pillar, so that a tower thinner than a cell still shows. Air
/// comes from the pillar where the generator was sampled, so that a well does not become a crater.
struct CellEdit {
    std::vector<WrittenRun> air, blocks;
    int blockCount = 0;
};

/// Reduces a region's edits to one summary per cell. It stores nothing on disk, and is thread-safe.
class EditSummaries {
public:
    explicit EditSummaries(std::shared_ptr<WorldReader> reader) : reader_(std::move(reader)) {}

    /// Returns the edited cells by index. Throws if the world cannot be read.
    std::map<int, CellEdit> of(RegionPos region, const Generator& generator, const Draft& draft = {});

private:
    /// Holds the cells of one column, row by row.
    using Summary = std::shared_ptr<const std::vector<CellEdit>>;
    using Key = std::pair<int, std::vector<ChunkEdit>>;

    Summary summaryOf(ColumnPos column, const Key& key, const Generator& generator, const Draft& draft);

    std::shared_ptr<WorldReader> reader_;
    std::mutex mutex_;
    /// The key is level and content, so identical or unchanged columns are summarised only once.
    std::map<Key, Summary> cache_;
    std::size_t cachedCells_ = 0;
};

} // namespace terrane
