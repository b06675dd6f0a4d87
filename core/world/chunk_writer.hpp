#pragma once

#include "world/draft.hpp"

#include <boost/unordered/unordered_flat_map.hpp>

namespace terrane {

/// Changes the table of chunks within one transaction. It verifies each column on first use, so that no new checksum
/// hides damage. Failures throw Exception.
class ChunkWriter {
public:
    explicit ChunkWriter(Database& database) : database_(database) {}

    std::optional<BlobId> blobAt(ChunkOwner owner, ChunkPos at);
    void setBlob(ChunkOwner owner, ChunkPos at, std::optional<BlobId> blob);
    /// Lists what `setBlob` is given from now on.
    void logTo(std::vector<std::pair<Draft::Place, std::optional<BlobId>>>& log) { log_ = &log; }
    /// Stores the checksums of the changed columns, and returns those columns in order. Call it before committing.
    std::vector<ColumnPos> finish();

private:
    struct Row {
        ChunkOwner owner;
        int y;
        BlobId blob;
    };
    struct ColumnRows {
        std::vector<Row> rows;
        bool isChanged = false;
    };

    ColumnRows& rowsOf(ColumnPos column);

    Database& database_;
    std::vector<std::pair<Draft::Place, std::optional<BlobId>>>* log_ = nullptr;
    boost::unordered_flat_map<ColumnPos, ColumnRows> columns_;
};

} // namespace terrane
