#include "world/fixed_blocks_loader.hpp"

#include "world/chunk_codec.hpp"

#include <xxhash.h>

#include <algorithm>

namespace terrane {
namespace {

/// Gathers the stored chunks of some layers. Damage is left to whoever reads the damaged column, so that it does not
/// keep the rest of the world from opening.
class FixedChunkGatherer {
public:
    FixedChunkGatherer(Store& store, std::span<const LayerId> layers) : store_(store), layers_(layers) {}

    void add(ColumnPos first, ColumnPos last)
    {
        const Result<> listed = attempt([&] {
            store_.forEachChunk(first, last, [&](ChunkOwner owner, ChunkPos at, BlobId blob) {
                if (const auto layer = std::ranges::find(layers_, owner.key()); layer != layers_.end())
                    rows_.push_back({{at.x, at.z}, at.y, layer - layers_.begin(), blob});
            });
        });
        if (!listed && listed.error().code != ErrorCode::Damaged)
            throw Exception(listed.error());
    }

    void moveTo(FixedBlocks::Columns& columns) &&
    {
        std::ranges::sort(rows_);
        std::map<BlobId, std::shared_ptr<const FixedBlocks::Content>> contents;
        for (const Row& row : rows_) {
            auto& content = contents[row.blob];
            if (!content)
                content = contentOf(row.blob);
            if (content)
                columns[row.column].push_back({row.chunkY, content});
        }
    }

private:
    struct Row {
        ColumnPos column;
        int chunkY;
        std::ptrdiff_t rank;
        BlobId blob;

        auto operator<=>(const Row&) const = default;
    };

    /// The bytes are kept, since the store may drop the blob while an export still needs it.
    std::shared_ptr<const FixedBlocks::Content> contentOf(BlobId blob)
    {
        Result<std::string> read = attempt([&] { return store_.blob(blob); });
        if (!read && read.error().code == ErrorCode::Damaged)
            return nullptr;
        std::string bytes = valueOrThrow(std::move(read));
        const std::uint64_t digest = XXH3_64bits(bytes.data(), bytes.size());
        return std::make_shared<const FixedBlocks::Content>(digest, [bytes = std::move(bytes)] {
            return valueOrThrow(decodePatch(std::as_bytes(std::span(bytes)))).blocks;
        });
    }

    Store& store_;
    std::span<const LayerId> layers_;
    std::vector<Row> rows_;
};

} // namespace

std::shared_ptr<const FixedBlocks> FixedBlocksLoader::load(Store& store, const std::vector<LayerId>& layers)
{
    const bool readsAll = layers != layers_;
    if (!readsAll && stale_.empty())
        return last_;
    FixedChunkGatherer gatherer(store, layers);
    FixedBlocks::Columns columns;
    if (!readsAll) {
        for (const ColumnPos column : stale_) {
            columns.try_emplace(column); // It may have lost its last chunk.
            gatherer.add(column, column);
        }
    } else if (!layers.empty()) {
        const Box world = HeightRange().bounds();
        gatherer.add(columnOf(world.min), columnOf(world.max));
    }
    std::move(gatherer).moveTo(columns);
    if (FixedBlocks next = (readsAll ? FixedBlocks() : *last_).with(std::move(columns)); next.differenceFrom(*last_))
        last_ = std::make_shared<const FixedBlocks>(std::move(next));
    layers_ = layers;
    stale_.clear();
    return last_;
}

void FixedBlocksLoader::forget(std::span<const ColumnPos> columns)
{
    if (layers_ && !layers_->empty())
        stale_.insert_range(columns);
}

} // namespace terrane
