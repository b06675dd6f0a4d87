#include "world/salvage.hpp"

#include <fstream>
#include <ranges>

namespace terrane {
namespace {

namespace fs = std::filesystem;
using Row = const Database::Rows&;

void overwriteAt(const fs::path& file, std::streamoff offset, std::string_view bytes)
{
    if (!(std::fstream(file, std::ios::in | std::ios::out | std::ios::binary).seekp(offset) << bytes << std::flush))
        abortWith("cannot write {}", file.string());
}

Store openCopy(const fs::path& folder, const fs::path& scratch)
{
    const fs::path original = folder / Store::fileName;
    const fs::path copy = scratch / Store::fileName;
    if (!fs::is_regular_file(original))
        return Store::open(folder, Database::Access::Read); // which says why not
    for (const char* suffix : {"", "-wal"})
        if (const fs::path part = original.string() + suffix; fs::exists(part)) {
            fs::copy_file(part, copy.string() + suffix);
            fs::permissions(copy.string() + suffix, fs::perms::owner_write, fs::perm_options::add);
        }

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
        // The first page holds only the schema, and is the same in every world.
        Store::create(scratch / "blank");
        std::string page(4096, '\0');
        std::ifstream(scratch / "blank", std::ios::binary).read(page.data(), std::ssize(page));
        overwriteAt(copy, 0, page);
        forgetLength();
    } else if (Database database(copy, Database::Access::Read); Store::isNewer(database)) {
        return Store::open(folder, Database::Access::Read);
    }
    return Store::open(scratch, Database::Access::Read);
}

/// Gives false if it ran into damage. `visit` gives false to stop.
bool scan(Database& database, const char* sql, const auto& visit, const auto&... values)
{
    return attempt([&] {
               for (auto rows = database.query(sql, values...); rows.next() && visit(rows);) {
               }
           })
        .has_value();
}

/// Visits the rows of a table whose first column is a number, some of them twice. A damaged page ends a scan, so it
/// jumps further and further ahead until it lands, and reads back from there. `up` starts at its parameter, and `down`
/// below it. Gives whether it met no damage.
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

/// For each thing, what each step found and left.
template <class Key>
using Changes = std::map<Key, std::map<std::int64_t, std::pair<std::optional<BlobId>, std::optional<BlobId>>>>;

template <class Key>
void addEarlierVersions(std::map<Key, Salvage::Versions>& things, bool listsAll, const Changes<Key>& changes,
                        std::int64_t firstUndone)
{
    for (const auto& [key, steps] : changes) {
        if (listsAll && !things.contains(key))
            continue;
        Salvage::Versions& versions = things[key];
        const auto undone = steps.lower_bound(firstUndone);
        if (undone != steps.end())
            versions.push_back(undone->second.first);
        for (const auto& [step, blobs] : std::ranges::subrange(steps.begin(), undone) | std::views::reverse)
            versions.insert(versions.end(), {blobs.second, blobs.first});
    }
}

void readHistory(Salvage& found)
{
    Database& database = found.store.database();
    std::int64_t firstUndone = std::numeric_limits<std::int64_t>::max();
    for (const char* sql : {"SELECT min(id) FROM steps INDEXED BY steps_by_state WHERE undone = 1",
                            "SELECT min(id) FROM steps NOT INDEXED WHERE undone = 1"})
        firstUndone = attempt([&] { return database.integer(sql); }).value_or(std::nullopt).value_or(firstUndone);

    Changes<std::string> documents;
    scanAroundDamage(database, "SELECT * FROM step_documents WHERE step >= ? ORDER BY step, name",
                     "SELECT * FROM step_documents WHERE step < ? ORDER BY step DESC, name DESC", [&](Row row) {
                         documents[std::string(row.text(1))][row.integer(0)] = {row.optionalInteger(2),
                                                                                row.optionalInteger(3)};
                     });
    addEarlierVersions(found.documents, found.listsAllDocuments, documents, firstUndone);
    Changes<Salvage::ChunkKey> chunks;
    scanAroundDamage(database, "SELECT * FROM step_chunks WHERE step >= ? ORDER BY step",
                     "SELECT * FROM step_chunks WHERE step < ? ORDER BY step DESC", [&](Row row) {
                         chunks[chunkKeyIn(row, 1)][row.integer(0)] = {row.optionalInteger(5), row.optionalInteger(6)};
                     });
    addEarlierVersions(found.chunks, found.listsAllChunks, chunks, firstUndone);
}

} // namespace

Salvage Salvage::of(const fs::path& folder, const fs::path& scratch)
{
    Salvage found{openCopy(folder, scratch)};
    Database& database = found.store.database();
    const auto addDocument = [&](Row row) {
        found.documents[std::string(row.text(0))] = {row.integer(1)};
        return true;
    };
    found.listsAllDocuments = scan(database, "SELECT * FROM documents ORDER BY name", addDocument);
    if (!found.listsAllDocuments)
        scan(database, "SELECT * FROM documents ORDER BY name DESC", addDocument);
    found.listsAllChunks = scanAroundDamage(database, "SELECT * FROM chunks WHERE x >= ? ORDER BY x",
                                            "SELECT * FROM chunks WHERE x < ? ORDER BY x DESC",
                                            [&](Row row) { found.chunks[chunkKeyIn(row, 0)] = {row.integer(4)}; });
    scan(database, "SELECT * FROM notes WHERE name != 'revision'", [&](Row row) {
        found.notes[std::string(row.text(0))] = row.text(1);
        return true;
    });
    readHistory(found);
    return found;
}

} // namespace terrane
