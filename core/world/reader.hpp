#pragma once

#include "world/draft.hpp"

#include <mutex>

namespace terrane {

/// One layer's part in one chunk.
struct ChunkEdit {
    int chunkY;
    BlobId blob;

    auto operator<=>(const ChunkEdit&) const = default;
};

/// The edits of one column, by height and then from the lowest layer up.
struct ColumnEdits {
    std::vector<ChunkEdit> edits;
    std::map<BlobId, Patch> patches;
};

/// Reads a world without holding up its writer. Any thread.
class WorldReader {
public:
    enum class View : std::uint8_t {
        /// The world as it was when opened, whatever is written meanwhile.
        Snapshot,
        /// Each call sees the latest finished action.
        Live,
    };

    static Result<std::shared_ptr<WorldReader>> open(const std::filesystem::path& folder, View view);

    Result<WorldState> state();
    struct Step {
        std::int64_t number;
        std::string label;
    };
    /// Oldest first.
    Result<std::vector<Step>> steps();
    Result<Patch> patch(LayerId layer, ChunkPos at);
    /// Of the visible layers only.
    Result<ColumnEdits> editsIn(ColumnPos column, const Draft& draft = {});

    using EditList = std::map<ColumnPos, std::vector<ChunkEdit>>;
    /// Likewise for a rectangle of columns, inclusive, but without reading their chunks.
    Result<EditList> listEdits(ColumnPos first, ColumnPos last, const Draft& draft = {});

private:
    WorldReader(Store store, View view);

    auto read(const auto& steps);
    EditList list(ColumnPos first, ColumnPos last, const Draft& draft);

    std::mutex mutex_;
    Store store_;
    std::optional<Database::Transaction> snapshot_;
    std::optional<BlobId> layersBlob_;
    /// The visible layers' places in the stack, as of `layersBlob_`.
    std::map<LayerId, std::size_t> ranks_;
};

} // namespace terrane
