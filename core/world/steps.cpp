#include "world/steps.hpp"

#include "world/checksums.hpp"

namespace terrane {
namespace {

/// A use of a blob starts as one step's `after`. It ends when that step is dropped while undone, or else when the step
/// that has it as `before` is dropped. So undo and redo change no count.
void countUses(Database& database, std::int64_t step, bool ofAfter, int change)
{
    database.run(R"(UPDATE blobs SET uses = uses + ? * times FROM (
                        SELECT iif(?, after, before) AS blob, count(*) AS times FROM step_blobs WHERE step = ? GROUP BY 1)
                    WHERE id = blob)",
                 change, ofAfter, step);
}

/// Returns the sum that the step has while it is done.
std::uint64_t verifyStep(Database& database, std::int64_t step, bool undone)
{
    const checksums::Key key{checksums::Kind::Step, step};
    const std::uint64_t sum = checksums::compute(database, key);
    if (sum + (undone ? checksums::ofUndoneState(step) : 0) != checksums::load(database, key))
        checksums::throwMismatch(database, key);
    return sum;
}

void dropStep(Database& database, std::int64_t step, bool undone)
{
    verifyStep(database, step, undone); // A wrong row would free a blob that is still in use.
    checksums::store(database, {checksums::Kind::Step, step}, 0);
    countUses(database, step, undone, -1);
    database.run("DELETE FROM step_chunks WHERE step = ?", step);
    database.run("DELETE FROM step_documents WHERE step = ?", step);
    database.run("DELETE FROM steps WHERE id = ?", step);
}

/// Estimates the bytes that dropping the step would free.
std::int64_t bytesOfStep(Database& database, std::int64_t step)
{
    constexpr int bytesPerRow = 32;
    return bytesPerRow * database.integer("SELECT count(*) FROM step_blobs WHERE step = ?", step).value_or(0) +
           database
               .integer(
                   "SELECT sum(length(data)) FROM blobs WHERE id IN (SELECT before FROM step_blobs WHERE step = ?)",
                   step)
               .value_or(0);
}

} // namespace

std::int64_t beginStep(Database& database, std::string_view label)
{
    const auto firstUndone = database.integer("SELECT min(id) FROM steps WHERE undone = 1");
    while (const auto undone = database.integer("SELECT max(id) FROM steps WHERE undone = 1"))
        dropStep(database, *undone, true);
    const std::int64_t bytes = database.integer("SELECT bytes_after FROM steps ORDER BY id DESC LIMIT 1").value_or(0);
    database.run("INSERT INTO steps VALUES (?1, ?2, 0, ?3, ?3)", firstUndone, label, bytes);
    return database.lastRowId();
}

void extendLabel(Database& database, std::int64_t step, std::string_view ending)
{
    if (!ending.empty())
        database.run("UPDATE steps SET label = label || ? WHERE id = ?", ending, step);
}

void endStep(Database& database, std::int64_t step, HistoryLimit limit, std::int64_t assetBytes)
{
    const checksums::Key key{checksums::Kind::Step, step};
    checksums::store(database, key, checksums::compute(database, key));
    countUses(database, step, true, 1);
    database.run("UPDATE steps SET bytes_after = bytes_before + ? WHERE id = ?",
                 bytesOfStep(database, step) + assetBytes, step);
    while (const auto oldest = database.integer(
               R"(SELECT oldest.id FROM steps AS oldest, steps AS newest
                  WHERE oldest.id = (SELECT min(id) FROM steps) AND newest.id = ? AND oldest.id < newest.id
                  AND (newest.id - oldest.id >= ? OR newest.bytes_after - oldest.bytes_before > ?))",
               step, limit.steps, limit.bytes))
        dropStep(database, *oldest, false);
    database.run("DELETE FROM blobs WHERE uses = 0");
}

void replayStep(Store& store, ChunkWriter& chunks, std::int64_t step, bool backward)
{
    Database& database = store.database();
    checksums::store(database, {checksums::Kind::Step, step},
                     verifyStep(database, step, !backward) + (backward ? checksums::ofUndoneState(step) : 0));
    for (auto rows =
             database.query("SELECT name, iif(?, before, after) FROM step_documents WHERE step = ?", backward, step);
         rows.next();)
        store.setDocumentBlob(rows.text(0), rows.optionalInteger(1));
    for (auto rows = database.query("SELECT layer, x, y, z, iif(?, before, after) FROM step_chunks WHERE step = ?",
                                    backward, step);
         rows.next();)
        chunks.setBlob(ChunkOwner::fromKey(rows.integer(0)),
                       {rows.smallInteger(1), rows.smallInteger(2), rows.smallInteger(3)}, rows.optionalInteger(4));
    database.run("UPDATE steps SET undone = ? WHERE id = ?", backward, step);
}

} // namespace terrane
