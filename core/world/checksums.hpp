// Sums over the rows that say which blob belongs where. SQLite checks no content, and a sum also notices a row that a
// flipped bit has moved or hidden. docs/storage.md defines them. Every failure throws Exception.
#pragma once

#include "voxel/space.hpp"
#include "world/database.hpp"

namespace terrane::checksums {

enum class Kind : std::uint8_t { Documents, Column, Step };

/// Identifies a sum: a column's by its x and z, a step's by its number, and the documents' by zeros.
struct Key {
    Kind kind = Kind::Documents;
    std::int64_t a = 0, b = 0;

    auto operator<=>(const Key&) const = default;
};
inline Key keyOf(ColumnPos column)
{
    return {Kind::Column, column.x, column.z};
}

/// Each returns what one row adds to its sum.
std::uint64_t ofChunk(std::int64_t layer, ChunkPos at, std::int64_t blob);
std::uint64_t ofDocument(std::string_view name, std::int64_t blob);
/// The row's columns must be x, z, y, layer and blob.
std::uint64_t ofChunk(const Database::Rows& row);
/// Returns what is added to a step's sum while the step is undone.
std::uint64_t ofUndoneState(std::int64_t step);

/// Sums the current rows. A step counts as done.
std::uint64_t compute(Database& database, const Key& key);
/// Returns 0, the sum of no rows, if none is stored.
std::uint64_t load(Database& database, const Key& key);
void store(Database& database, const Key& key, std::uint64_t sum);
/// Formats a column's corner in metres. The numbers may come from a damaged row.
std::string cornerOfColumn(std::int64_t x, std::int64_t z);
[[noreturn]] void throwMismatch(const Database& database, const Key& key);

/// Adds and fills the checksum table in a world of format 1.
void create(Database& database);
std::map<Key, std::uint64_t> computeAll(Database& database);
std::map<Key, std::uint64_t> loadAll(Database& database);

/// Throws if rows differ from the history's copies, which are the only check that format 1 has.
void requireAgreementWithHistory(Database& database);

} // namespace terrane::checksums
