// Sums over the rows that say which blob belongs where. SQLite checks no content, and a sum also notices a row that a
// flipped bit has moved or hidden. docs/storage.md defines them. Every failure throws Exception.
#pragma once

#include "voxel/space.hpp"
#include "world/database.hpp"

namespace terrane::checksums {

enum class Kind : std::uint8_t { Documents, Column, Step };

/// Names one sum: a column's by its x and z, a step's by its number, and the documents' by zeros.
struct Key {
    Kind kind = Kind::Documents;
    std::int64_t a = 0, b = 0;

    auto operator<=>(const Key&) const = default;
};
inline Key keyOf(ColumnPos column)
{
    return {Kind::Column, column.x, column.z};
}

/// These two return what one row adds to its sum.
std::uint64_t ofChunk(std::int64_t layer, ChunkPos at, std::int64_t blob);
std::uint64_t ofDocument(std::string_view name, std::int64_t blob);
/// The same for a row whose columns are x, z, y, layer and blob.
std::uint64_t ofChunk(const Database::Rows& row);
/// Returns what a step's being undone adds to its sum.
std::uint64_t ofUndoneState(std::int64_t step);

/// Adds up the rows as they are now. A step is taken to be done.
std::uint64_t compute(Database& database, const Key& key);
/// Returns 0 for a sum that is not stored, as befits no rows.
std::uint64_t load(Database& database, const Key& key);
void store(Database& database, const Key& key, std::uint64_t sum);
/// Names a column's corner in metres, for a message. A damaged row may hold any numbers.
std::string cornerOfColumn(std::int64_t x, std::int64_t z);
[[noreturn]] void abortAsMismatch(const Database& database, const Key& key);

/// Adds the table to a world of format 1, with the sums of its rows.
void create(Database& database);
/// Returns every sum that the rows call for.
std::map<Key, std::uint64_t> computeAll(Database& database);
std::map<Key, std::uint64_t> loadAll(Database& database);

/// Format 1 has no sums, but its history repeats the newest rows. Aborts where the two differ.
void requireAgreementWithHistory(Database& database);

} // namespace terrane::checksums
