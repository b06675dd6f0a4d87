#include "world/chunk_writer.hpp"

#include "world/checksums.hpp"

#include <algorithm>

namespace terrane {

std::optional<BlobId> ChunkWriter::blobAt(ChunkOwner owner, ChunkPos at)
{
    for (const Row& row : rowsOf({at.x, at.z}).rows)
        if (row.y == at.y && row.owner == owner)
            return row.blob;
    return std::nullopt;
}

void ChunkWriter::setBlob(ChunkOwner owner, ChunkPos at, std::optional<BlobId> blob)
{
    ColumnRows& column = rowsOf({at.x, at.z});
    column.isChanged = true;
    if (log_ != nullptr)
        log_->emplace_back(Draft::Place{{at.x, at.z}, at.y, owner}, blob);
    std::erase_if(column.rows, [&](const Row& row) { return row.y == at.y && row.owner == owner; });
    if (blob) {
        column.rows.push_back({owner, at.y, *blob});
        database_.run("INSERT OR REPLACE INTO chunks VALUES (?, ?, ?, ?, ?)", at.x, at.z, at.y, owner.key(), blob);
    } else {
        database_.run("DELETE FROM chunks WHERE x = ? AND z = ? AND y = ? AND layer = ?", at.x, at.z, at.y,
                      owner.key());
    }
}

std::vector<ColumnPos> ChunkWriter::finish()
{
    std::vector<ColumnPos> changed;
    for (const auto& [position, column] : columns_)
        if (column.isChanged)
            changed.push_back(position);
    std::ranges::sort(changed); // Sorting makes SQLite read each page once.
    for (const ColumnPos position : changed) {
        std::uint64_t sum = 0;
        for (const auto& [owner, y, blob] : columns_.at(position).rows)
            sum += checksums::ofChunk(owner.key(), {position.x, y, position.z}, blob);
        checksums::store(database_, checksums::keyOf(position), sum);
    }
    return changed;
}

ChunkWriter::ColumnRows& ChunkWriter::rowsOf(ColumnPos column)
{
    if (const auto found = columns_.find(column); found != columns_.end())
        return found->second;
    ColumnRows read;
    std::uint64_t sum = 0;
    for (auto row =
             database_.query("SELECT x, z, y, layer, blob FROM chunks WHERE x = ? AND z = ?", column.x, column.z);
         row.next();) {
        sum += checksums::ofChunk(row);
        read.rows.push_back({ChunkOwner::fromKey(row.integer(3)), row.smallInteger(2), row.integer(4)});
    }
    if (sum != checksums::load(database_, checksums::keyOf(column)))
        checksums::throwMismatch(database_, checksums::keyOf(column));
    return columns_[column] = std::move(read);
}

} // namespace terrane
