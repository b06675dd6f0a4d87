#pragma once

#include "landscape/fixed_blocks.hpp"
#include "world/store.hpp"

namespace terrane {

/// Keeps the fixed blocks of some layers in step with a store, and reads only the columns that have changed.
class FixedBlocksLoader {
public:
    /// The layers go from the bottom up. Returns the same object until the blocks change.
    std::shared_ptr<const FixedBlocks> load(Store& store, const std::vector<LayerId>& layers);
    /// The next `load` reads these columns again, or all of them.
    void forget(std::span<const ColumnPos> columns);
    void forgetAll() { layers_.reset(); }

private:
    std::optional<std::vector<LayerId>> layers_;
    std::set<ColumnPos> stale_;
    std::shared_ptr<const FixedBlocks> last_ = std::make_shared<const FixedBlocks>();
};

} // namespace terrane
