#include "world/checksums.hpp"

#include <xxhash.h>

#include <limits>
#include <utility>

namespace terrane::checksums {
namespace {

using SummedRow = const Database::Rows&;

std::uint64_t hashOfNumbers(std::initializer_list<std::int64_t> numbers, std::uint64_t seed = 0)
{
    return XXH3_64bits_withSeed(numbers.begin(), numbers.size() * sizeof(std::int64_t), seed);
}

/// A flipped bit can turn a 0 into a null, which SQLite would read as 0 again.
std::int64_t numberIn(SummedRow row, int column)
{
    return row.holdsInteger(column) ? row.integer(column) : std::numeric_limits<std::int64_t>::min();
}

/// A flipped bit can turn text into a blob of the same bytes, which no search for the name would find.
std::string_view nameIn(SummedRow row, int column)
{
    return row.holdsText(column) ? row.text(column) : std::string_view();
}

std::uint64_t hashOfName(std::string_view name)
{
    return XXH3_64bits(name.data(), name.size());
}

std::uint64_t sumOfStep(Database& database, std::int64_t step)
{
    std::uint64_t sum = hashOfNumbers({step});
    for (auto rows = database.query("SELECT x, z, y, layer, before, after FROM step_chunks WHERE step = ?", step);
         rows.next();)
        sum += hashOfNumbers({numberIn(rows, 0), numberIn(rows, 1), numberIn(rows, 2), numberIn(rows, 3),
                              numberIn(rows, 4), numberIn(rows, 5)});
    for (auto rows = database.query("SELECT name, before, after FROM step_documents WHERE step = ?", step);
         rows.next();)
        sum += hashOfNumbers({numberIn(rows, 1), numberIn(rows, 2)}, hashOfName(nameIn(rows, 0)));
    return sum;
}

} // namespace

std::uint64_t ofChunk(std::int64_t layer, ChunkPos at, std::int64_t blob)
{
    return hashOfNumbers({at.x, at.z, at.y, layer, blob});
}

std::uint64_t ofChunk(SummedRow row)
{
    return hashOfNumbers({numberIn(row, 0), numberIn(row, 1), numberIn(row, 2), numberIn(row, 3), numberIn(row, 4)});
}

std::uint64_t ofDocument(std::string_view name, std::int64_t blob)
{
    return hashOfNumbers({blob}, hashOfName(name));
}

std::uint64_t ofUndoneState(std::int64_t step)
{
    return hashOfNumbers({step, 1});
}

std::uint64_t compute(Database& database, const Key& key)
{
    if (key.kind == Kind::Step)
        return sumOfStep(database, key.a);
    std::uint64_t sum = 0;
    if (key.kind == Kind::Column)
        for (auto rows = database.query("SELECT x, z, y, layer, blob FROM chunks WHERE x = ? AND z = ?", key.a, key.b);
             rows.next();)
            sum += ofChunk(rows);
    else
        for (auto rows = database.query("SELECT name, blob FROM documents"); rows.next();)
            sum += ofDocument(nameIn(rows, 0), numberIn(rows, 1));
    return sum;
}

std::uint64_t load(Database& database, const Key& key)
{
    return static_cast<std::uint64_t>(database
                                          .integer("SELECT sum FROM checksums WHERE kind = ? AND a = ? AND b = ?",
                                                   std::to_underlying(key.kind), key.a, key.b)
                                          .value_or(0));
}

void store(Database& database, const Key& key, std::uint64_t sum)
{
    if (sum == 0)
        database.run("DELETE FROM checksums WHERE kind = ? AND a = ? AND b = ?", std::to_underlying(key.kind), key.a,
                     key.b);
    else
        database.run("INSERT OR REPLACE INTO checksums VALUES (?, ?, ?, ?)", std::to_underlying(key.kind), key.a, key.b,
                     static_cast<std::int64_t>(sum));
}

std::string cornerOfColumn(std::int64_t x, std::int64_t z)
{
    return std::format("{:.0f},{:.0f}", static_cast<double>(x) * chunkSide, static_cast<double>(z) * chunkSide);
}

void throwMismatch(const Database& database, const Key& key)
{
    std::string subject = "its list of recipes, layers, strokes and anchors";
    if (key.kind == Kind::Column)
        subject = "its list of the edits at " + cornerOfColumn(key.a, key.b);
    else if (key.kind == Kind::Step)
        subject = std::format("step {} of its history", key.a);
    database.throwDamaged(subject + " does not match its checksum");
}

void create(Database& database)
{
    database.runScript("CREATE TABLE checksums (kind INTEGER, a INTEGER, b INTEGER, sum INTEGER NOT NULL, "
                       "PRIMARY KEY (kind, a, b)) WITHOUT ROWID");
    for (const auto& [key, sum] : computeAll(database))
        store(database, key, sum);
}

std::map<Key, std::uint64_t> computeAll(Database& database)
{
    std::map<Key, std::uint64_t> sums{{Key(), compute(database, {})}};
    for (auto rows = database.query("SELECT x, z, y, layer, blob FROM chunks"); rows.next();)
        sums[{Kind::Column, rows.integer(0), rows.integer(1)}] += ofChunk(rows);
    for (auto rows = database.query("SELECT id, undone FROM steps NOT INDEXED"); rows.next();) {
        const std::int64_t step = rows.integer(0);
        sums[{Kind::Step, step}] = sumOfStep(database, step) + (rows.integer(1) != 0 ? ofUndoneState(step) : 0);
    }
    return sums;
}

std::map<Key, std::uint64_t> loadAll(Database& database)
{
    std::map<Key, std::uint64_t> sums;
    for (auto rows = database.query("SELECT kind, a, b, sum FROM checksums"); rows.next();)
        if (const std::int64_t kind = numberIn(rows, 0);
            kind >= 0 && std::cmp_less_equal(kind, std::to_underlying(Kind::Step)))
            sums[{static_cast<Kind>(kind), numberIn(rows, 1), numberIn(rows, 2)}] =
                static_cast<std::uint64_t>(rows.integer(3));
    return sums;
}

void requireAgreementWithHistory(Database& database)
{
    // The step nearest to the present has a row's value: the last that is done, or the first that is undone.
    const std::int64_t current = database.integer("SELECT max(id) FROM steps WHERE undone = 0").value_or(0);
    if (auto rows = database.query(R"(SELECT x, z FROM (
            SELECT x, z, y, layer, iif(step > ?1, before, after) AS expected, min(abs(step - ?1 - 0.25))
            FROM step_chunks GROUP BY x, z, y, layer) LEFT JOIN chunks USING (x, z, y, layer)
            WHERE blob IS NOT expected)",
                                   current);
        rows.next())
        database.throwDamaged(std::format("its list of the edits at {} differs from its history",
                                          cornerOfColumn(rows.integer(0), rows.integer(1))));
    if (database.integer(R"(SELECT 1 FROM (
            SELECT name, iif(step > ?1, before, after) AS expected, min(abs(step - ?1 - 0.25))
            FROM step_documents GROUP BY name) LEFT JOIN documents USING (name) WHERE blob IS NOT expected)",
                         current))
        database.throwDamaged("its list of recipes, layers, strokes and anchors differs from its history");
}

} // namespace terrane::checksums
