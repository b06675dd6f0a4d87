#include "world/salvage.hpp"

#include "base/text.hpp"
#include "formats/bytes.hpp"
#include "world/row_repair.hpp"

#include <fstream>
#include <ranges>

namespace terrane {
namespace {

namespace fs = std::filesystem;
using Row = const Database::Rows&;

void overwriteAt(const fs::path& file, std::streamoff offset, std::string_view bytes)
{
    if (!(std::fstream(file, std::ios::in | std::ios::out | std::ios::binary).seekp(offset) << bytes << std::flush))
        throwError(ErrorCode::Io, "cannot write {}", file.string());
}

/// Unlike `fs::copy_file`, this can be cancelled.
void copyCancellably(const fs::path& from, const fs::path& to, const JobControl& job)
{
    std::ifstream in = openToRead(from);
    OutputFile out(to);
    const auto size = static_cast<double>(fs::file_size(from));
    for (std::string buffer(std::size_t{1} << 20, '\0'); in.read(buffer.data(), std::ssize(buffer)).gcount() > 0;) {
        out.write({buffer.data(), static_cast<std::size_t>(in.gcount())});
        job.report(static_cast<double>(out.position()) / size);
    }
    if (!in.eof())
        throwError(ErrorCode::Io, "cannot read {}: {}", from.string(), std::generic_category().message(errno));
    out.finish();
}

Store openCopy(const fs::path& folder, const fs::path& scratch, const JobControl& job)
{
    const fs::path original = folder / Store::fileName;
    const fs::path copy = scratch / Store::fileName;
    if (!fs::is_regular_file(original))
        return Store::open(folder, Database::Access::Read); // This throws with the reason.
    for (const char* suffix : {"", "-wal"})
        if (const fs::path part = original.string() + suffix; fs::exists(part))
            copyCancellably(part, copy.string() + suffix, job);

    // With no page count in its header, SQLite goes by the file's length, and so opens one that is cut short.
    const auto forgetLength = [&] { overwriteAt(copy, 28, std::string(4, '\0')); };
    forgetLength();
    const Result<> opens = attempt([&] {
        Database database(copy, Database::Access::Read);
        database.runScript("SELECT x, y, z, layer, chunks.blob, name, documents.blob, id, digest, data "
                           "FROM chunks, documents, blobs LIMIT 0");
        if (!Store::isNewer(database))
            Store::open(scratch, Database::Access::Read);
    });
    if (!opens) {
        // The first page holds only the schema, which starts alike in every world. The checksum table is lost.
        Store::create(scratch / "blank");
        std::string page(4096, '\0');
        std::ifstream(scratch / "blank", std::ios::binary).read(page.data(), std::ssize(page));
        overwriteAt(copy, 0, page);
        // SQLite refuses a schema that names a page beyond the end of the file.
        fs::resize_file(copy, std::max(fs::file_size(copy), fs::file_size(scratch / "blank")));
        forgetLength();
    } else if (Database database(copy, Database::Access::Read); Store::isNewer(database)) {
        return Store::open(folder, Database::Access::Read);
    }
    return Store::open(scratch, Database::Access::Read);
}

/// Returns false if it met damage. `visit` returns false to stop.
bool scan(Database& database, const char* sql, const auto& visit, const auto&... values)
{
    return attempt([&] {
               for (auto rows = database.query(sql, values...); rows.next() && visit(rows);) {
               }
           })
        .has_value();
}

/// Visits the rows of a table whose first column is a number, some twice. After a damaged page, it doubles its jump
/// until a read succeeds, and reads back from there. The query `up` starts at its parameter, and `down` below it.
/// Returns false if it met damage.
bool scanAroundDamage(Database& database, const char* up, const char* down, const auto& visit)
{
    constexpr std::int64_t beyond = std::int64_t{1} << 40;
    std::int64_t reached = -beyond;
    const auto ascend = [&](Row row) {
        visit(row);
        reached = std::clamp(row.integer(0), reached, beyond);
        return true;
    };
    bool isWhole = true;
    for (std::int64_t from = -beyond; from < beyond && !scan(database, up, ascend, from); isWhole = false) {
        const std::int64_t stuck = std::max(reached, from);
        from = stuck + 1;
        while (from < beyond && !scan(database, up, [](Row) { return false; }, from))
            from += from - stuck;
        const auto descend = [&](Row row) {
            visit(row);
            return row.integer(0) >= stuck;
        };
        scan(database, down, descend, from);
    }
    return isWhole;
}

Salvage::ChunkKey chunkKeyIn(Row row, int first)
{
    return {row.integer(first + 3), row.smallInteger(first), row.smallInteger(first + 2), row.smallInteger(first + 1)};
}

/// Maps each key and step to the blobs before and after that step.
template <class Key>
using Changes = std::map<Key, std::map<std::int64_t, std::pair<std::optional<BlobId>, std::optional<BlobId>>>>;

struct SalvagedHistory {
    Changes<std::string> documents;
    Changes<Salvage::ChunkKey> chunks;
    std::int64_t firstUndone = std::numeric_limits<std::int64_t>::max();
    bool isWhole = false, reachesFirstStep = false;
};

using Sums = std::map<checksums::Key, std::uint64_t>;

SalvagedHistory readHistory(Database& database, const std::optional<Sums>& sums)
{
    SalvagedHistory history;
    for (const char* sql : {"SELECT min(id) FROM steps INDEXED BY steps_by_state WHERE undone = 1",
                            "SELECT min(id) FROM steps NOT INDEXED WHERE undone = 1"})
        if (const auto first = attempt([&] { return database.integer(sql); })) {
            history.firstUndone = first->value_or(history.firstUndone);
            history.isWhole = true;
        }
    history.isWhole &=
        scanAroundDamage(database, "SELECT * FROM step_documents WHERE step >= ? ORDER BY step, name",
                         "SELECT * FROM step_documents WHERE step < ? ORDER BY step DESC, name DESC", [&](Row row) {
                             history.documents[std::string(row.text(1))][row.integer(0)] = {row.optionalInteger(2),
                                                                                            row.optionalInteger(3)};
                         });
    history.isWhole &= scanAroundDamage(database, "SELECT * FROM step_chunks WHERE step >= ? ORDER BY step",
                                        "SELECT * FROM step_chunks WHERE step < ? ORDER BY step DESC", [&](Row row) {
                                            history.chunks[chunkKeyIn(row, 1)][row.integer(0)] = {
                                                row.optionalInteger(5), row.optionalInteger(6)};
                                        });
    const auto matchesSum = [&](const Sums::value_type& entry) {
        const auto& [key, sum] = entry;
        return key.kind != checksums::Kind::Step ||
               sum == checksums::compute(database, key) +
                          (key.a >= history.firstUndone ? checksums::ofUndoneState(key.a) : 0);
    };
    history.reachesFirstStep = attempt([&] {
                                   return database.integer("SELECT min(id) FROM steps").value_or(1) == 1 &&
                                          (!sums || std::ranges::all_of(*sums, matchesSum));
                               }).value_or(false);
    return history;
}

/// Repairs a table's rows, and returns each with the earlier versions that the history has.
template <class Key>
std::map<Key, Salvage::Versions> versionsOf(RowRepair<Key>& repair, const Changes<Key>& changes,
                                            const SalvagedHistory& history, const std::optional<Sums>& sums)
{
    for (const auto& [key, steps] : changes) {
        const auto undone = steps.lower_bound(history.firstUndone);
        repair.expected[key] = undone == steps.end() ? steps.rbegin()->second.second : undone->second.first;
    }
    repair.historyIsWhole = history.isWhole;
    repair.historyIsComplete = history.isWhole && history.reachesFirstStep;
    if (sums) {
        Sums own = *sums;
        std::erase_if(own, [&](const auto& entry) { return entry.first.kind != repair.checksumKeyOf({}).kind; });
        repair.runWith(std::move(own));
    } else {
        repair.runWithoutSums();
    }

    std::map<Key, Salvage::Versions> result;
    for (const auto& [key, blob] : repair.rows) {
        Salvage::Versions& versions = result[key] = {blob};
        if (const auto steps = changes.find(key); steps != changes.end())
            for (const auto& [step, blobs] : steps->second | std::views::reverse)
                if (step < history.firstUndone)
                    versions.insert(versions.end(), {blobs.second, blobs.first});
    }
    return result;
}

void readDocuments(Salvage& found, const SalvagedHistory& history, const std::optional<Sums>& sums)
{
    RowRepair<std::string> repair;
    repair.checksumKeyOf = [](const std::string&) { return checksums::Key(); };
    repair.hashOfRow = checksums::ofDocument;
    repair.isInitial = [](const std::string& name) {
        return name == recipeDocument || name == layersDocument || name == linksDocument;
    };
    const auto add = [&](Row row) {
        repair.rows[std::string(row.text(0))] = row.integer(1);
        return true;
    };
    repair.tableIsWhole = scan(found.store.database(), "SELECT * FROM documents ORDER BY name", add);
    if (!repair.tableIsWhole)
        scan(found.store.database(), "SELECT * FROM documents ORDER BY name DESC", add);
    found.documents = versionsOf(repair, history.documents, history, sums);
    found.repairedRows += repair.repaired;
    if (!repair.unverified.empty() || (!sums && !repair.tableIsWhole))
        found.warnings.emplace_back("The list of recipes, layers, strokes and anchors was damaged. The history filled "
                                    "its gaps, but some may be wrong or missing");
}

void readChunks(Salvage& found, const SalvagedHistory& history, const std::optional<Sums>& sums)
{
    RowRepair<Salvage::ChunkKey> repair;
    repair.checksumKeyOf = [](const Salvage::ChunkKey& key) {
        return checksums::keyOf({std::get<1>(key), std::get<3>(key)});
    };
    repair.hashOfRow = [](const Salvage::ChunkKey& key, BlobId blob) {
        const auto [layer, x, y, z] = key;
        return checksums::ofChunk(layer, {x, y, z}, blob);
    };
    repair.tableIsWhole = scanAroundDamage(found.store.database(), "SELECT * FROM chunks WHERE x >= ? ORDER BY x",
                                           "SELECT * FROM chunks WHERE x < ? ORDER BY x DESC",
                                           [&](Row row) { repair.rows[chunkKeyIn(row, 0)] = row.integer(4); });
    found.chunks = versionsOf(repair, history.chunks, history, sums);
    found.repairedRows += repair.repaired;
    constexpr int maxNamed = 4;
    const auto placeOf = [](const checksums::Key& key) { return checksums::cornerOfColumn(key.a, key.b); };
    if (!repair.unverified.empty())
        found.warnings.push_back(std::format(
            "Columns of 32 x 32 whose edits may be wrong or missing: {}, such as at {}", repair.unverified.size(),
            joined(repair.unverified | std::views::take(maxNamed) | std::views::transform(placeOf), "; ")));
    if (!sums && !repair.tableIsWhole)
        found.warnings.emplace_back(
            "The list of edits was damaged. The history filled its gaps, but older edits may be missing");
}

} // namespace

Salvage Salvage::of(const fs::path& folder, const fs::path& scratch, const JobControl& job)
{
    Salvage found{openCopy(folder, scratch, job.stage(0, 4))};
    Database& database = found.store.database();
    std::optional<Sums> sums;
    if (auto stored = attempt([&] { return checksums::loadAll(database); }))
        sums = *std::move(stored);
    const SalvagedHistory history = readHistory(database, sums);
    job.report(0.5);
    readDocuments(found, history, sums);
    readChunks(found, history, sums);
    scan(database, "SELECT * FROM notes WHERE name != 'revision'", [&](Row row) {
        found.notes[std::string(row.text(0))] = row.text(1);
        return true;
    });
    job.report(1);
    return found;
}

} // namespace terrane
