#include "world/store.hpp"

#include "base/text.hpp"
#include "generate/plugin_abi.hpp"
#include "world/assets.hpp"
#include "world/checksums.hpp"
#include "world/chunk_codec.hpp"

#include <boost/system/system_error.hpp>
#include <boost/unordered/unordered_flat_map.hpp>
#include <xxhash.h>

#include <algorithm>

namespace terrane {
namespace {

constexpr std::int64_t applicationId = 0x5465726e; // The bytes spell "Tern".

constexpr const char* schema = R"(
CREATE TABLE blobs (
    id INTEGER PRIMARY KEY AUTOINCREMENT, digest BLOB NOT NULL UNIQUE, uses INTEGER NOT NULL DEFAULT 0,
    data BLOB NOT NULL);
CREATE TABLE documents (name TEXT PRIMARY KEY, blob INTEGER NOT NULL REFERENCES blobs) WITHOUT ROWID;
CREATE TABLE chunks (
    x INTEGER, z INTEGER, y INTEGER, layer INTEGER, blob INTEGER NOT NULL REFERENCES blobs,
    PRIMARY KEY (x, z, y, layer)) WITHOUT ROWID;
CREATE TABLE steps (
    id INTEGER PRIMARY KEY, label TEXT NOT NULL, undone INTEGER NOT NULL, bytes_before INTEGER NOT NULL,
    bytes_after INTEGER NOT NULL);
CREATE TABLE step_documents (
    step INTEGER REFERENCES steps, name TEXT, before INTEGER REFERENCES blobs,
    after INTEGER REFERENCES blobs, PRIMARY KEY (step, name)) WITHOUT ROWID;
CREATE TABLE step_chunks (
    step INTEGER REFERENCES steps, x INTEGER, z INTEGER, y INTEGER, layer INTEGER, before INTEGER REFERENCES blobs,
    after INTEGER REFERENCES blobs, PRIMARY KEY (step, x, z, y, layer)) WITHOUT ROWID;
CREATE TABLE notes (name TEXT PRIMARY KEY, text TEXT NOT NULL) WITHOUT ROWID;
CREATE INDEX steps_by_state ON steps (undone, id);
CREATE INDEX unused_blobs ON blobs (id) WHERE uses = 0;
CREATE VIEW step_blobs AS
    SELECT step, before, after FROM step_chunks UNION ALL SELECT step, before, after FROM step_documents;
)";

using Digest = std::array<std::byte, sizeof(XXH128_canonical_t)>;

Digest digestOf(Bytes bytes)
{
    XXH128_canonical_t canonical{};
    XXH128_canonicalFromHash(&canonical, XXH3_128bits(bytes.data(), bytes.size()));
    return std::bit_cast<Digest>(canonical);
}

} // namespace

Store Store::open(const std::filesystem::path& folder, Database::Access access)
{
    const std::filesystem::path file = folder / fileName;
    std::error_code error;
    if (!std::filesystem::is_regular_file(file, error)) {
        if (error == std::errc::permission_denied)
            throwError(ErrorCode::Io, "cannot read {}: {}", folder.string(), error.message());
        throwError(ErrorCode::NotFound,
                   "there is no world at {}: a world is a folder that holds {}, and `terrane new` makes one",
                   folder.string(), fileName);
    }
    Database database(file, access);
    if (database.integer("PRAGMA application_id") != applicationId)
        database.throwDamaged("it is empty, or not a Terrane world");
    const std::int64_t version = database.integer("PRAGMA user_version").value_or(0);
    if (isNewer(database))
        throwError(
            ErrorCode::Unsupported,
            "{} is from a newer Terrane (world format {}, and this one reads up to {}); update Terrane to open it",
            folder.string(), version, formatVersion);
    if (version < 1)
        database.throwDamaged("it has no format version");
    return Store(std::move(database));
}

bool Store::isNewer(Database& database)
{
    return database.integer("PRAGMA application_id") == applicationId &&
           database.integer("PRAGMA user_version") > formatVersion;
}

Store Store::create(const std::filesystem::path& file)
{
    Database database(file, Database::Access::Create);
    database.requireLog();
    database.runScript(
        std::format("BEGIN; PRAGMA application_id = {}; PRAGMA user_version = 1; {} COMMIT", applicationId, schema)
            .c_str());
    return Store(std::move(database));
}

int Store::format()
{
    return static_cast<int>(database_.integer("PRAGMA user_version").value_or(0));
}

void Store::verify()
{
    if (format() < 2)
        checksums::requireAgreementWithHistory(database_);
    else if (checksums::compute(database_, {}) != checksums::load(database_, {}))
        checksums::throwMismatch(database_, {});
}

void Store::migrate()
{
    if (format() < 2) {
        checksums::create(database_);
        database_.runScript("PRAGMA user_version = 2");
    }
}

BlobId Store::addBlob(Bytes bytes)
{
    const Digest digest = digestOf(bytes);
    if (const auto known = database_.integer("SELECT id FROM blobs WHERE digest = ?", Bytes(digest))) {
        // The index can be damaged too, and a wrong id would put other content in the world.
        if (!database_.integer("SELECT 1 FROM blobs NOT INDEXED WHERE id = ? AND digest = ?", known, Bytes(digest)))
            database_.throwDamaged(std::format("the index of its records is wrong about record {}", *known));
        return *known;
    }
    database_.run("INSERT INTO blobs (digest, data) VALUES (?, ?)", Bytes(digest), bytes);
    return database_.lastRowId();
}

std::string Store::blob(BlobId id)
{
    auto rows = database_.query("SELECT digest, data FROM blobs WHERE id = ?", id);
    if (!rows.next())
        database_.throwDamaged(std::format("record {} is missing", id));
    if (!std::ranges::equal(rows.bytes(0), digestOf(rows.bytes(1))) || isIndexedUnderAnotherId(id, rows.bytes(0)))
        database_.throwDamaged(std::format("record {} does not match its checksum", id));
    return std::string(rows.text(1));
}

/// A flipped bit in an id makes one intact record pass for another. The digest index holds each id a second time.
bool Store::isIndexedUnderAnotherId(BlobId id, Bytes digest)
{
    // Damage to the index alone does not spoil the record.
    return attempt([&] {
               return database_.integer("SELECT id FROM blobs WHERE digest = ?", digest).value_or(id) != id &&
                      database_.integer("SELECT 1 FROM blobs INDEXED BY sqlite_autoindex_blobs_1 "
                                        "WHERE digest > x'' AND +id = ? AND digest != ?",
                                        id, digest);
           })
        .value_or(false);
}

Patch Store::decode(BlobId id, std::string_view stored) const
{
    Result<Patch> decoded = decodePatch(std::as_bytes(std::span(stored)));
    if (!decoded)
        database_.throwDamaged(std::format("record {} is no chunk: {}", id, decoded.error().message));
    return *std::move(decoded);
}

BlobId Store::documentBlob(std::string_view name)
{
    const std::optional<BlobId> id = findDocument(name);
    if (!id)
        database_.throwDamaged(std::format("it has no {}", name));
    return *id;
}

std::optional<BlobId> Store::findDocument(std::string_view name)
{
    return database_.integer("SELECT blob FROM documents WHERE name = ?", name);
}

std::vector<Store::Document> Store::documents(std::string_view prefix)
{
    std::vector<Document> found;
    for (auto rows = database_.query(
             "SELECT name, blob FROM documents WHERE name > ?1 AND name < ?1 || '~' ORDER BY name", prefix);
         rows.next();)
        found.push_back({std::string(rows.text(0)), rows.integer(1)});
    return found;
}

std::string Store::lastDocumentName(std::string_view prefix)
{
    auto rows = database_.query(
        "SELECT name FROM documents WHERE name > ?1 AND name < ?1 || '~' ORDER BY name DESC LIMIT 1", prefix);
    return rows.next() ? std::string(rows.text(0)) : "";
}

std::int64_t Store::countDocuments(std::string_view prefix)
{
    return database_.integer("SELECT count(*) FROM documents WHERE name > ?1 AND name < ?1 || '~'", prefix).value_or(0);
}

void Store::setDocumentBlob(std::string_view name, std::optional<BlobId> blob)
{
    const auto hashOfRow = [&](std::optional<BlobId> held) { return held ? checksums::ofDocument(name, *held) : 0; };
    checksums::store(database_, {}, checksums::load(database_, {}) - hashOfRow(findDocument(name)) + hashOfRow(blob));
    if (blob)
        database_.run("INSERT OR REPLACE INTO documents VALUES (?, ?)", name, blob);
    else
        database_.run("DELETE FROM documents WHERE name = ?", name);
    database_.run("INSERT INTO notes VALUES ('revision', 1) ON CONFLICT DO UPDATE SET text = text + 1");
}

std::int64_t Store::revision()
{
    return database_.integer("SELECT text FROM notes WHERE name = 'revision'").value_or(0);
}

void Store::forEachChunk(ColumnPos first, ColumnPos last,
                         const std::function<void(ChunkOwner, ChunkPos, BlobId)>& visit)
{
    // Querying one x at a time lets the index serve both ranges.
    const auto forEachRow = [&](const char* nextX, const char* rowsAtX, const auto& use) {
        for (std::int64_t from = first.x; from <= last.x; ++from) {
            if (from < last.x)
                from = std::max(from, database_.integer(nextX, from).value_or(std::int64_t{last.x} + 1));
            if (from > last.x)
                break;
            for (auto rows = database_.query(rowsAtX, from, first.z, last.z); rows.next();)
                use(rows, ColumnPos{rows.smallInteger(0), rows.smallInteger(1)});
        }
    };
    boost::unordered_flat_map<ColumnPos, std::uint64_t> differences;
    forEachRow("SELECT min(x) FROM chunks WHERE x >= ?",
               "SELECT x, z, y, layer, blob FROM chunks WHERE x = ? AND z BETWEEN ? AND ?",
               [&](const Database::Rows& row, ColumnPos column) {
                   differences[column] += checksums::ofChunk(row);
                   visit(ChunkOwner::fromKey(row.integer(3)), {column.x, row.smallInteger(2), column.z},
                         row.integer(4));
               });
    if (!isMigrated_ && format() < 2)
        return;
    isMigrated_ = database_.isReadOnly(); // A writer's migration may yet be rolled back.
    static_assert(std::to_underlying(checksums::Kind::Column) == 1);
    forEachRow("SELECT min(a) FROM checksums WHERE kind = 1 AND a >= ?",
               "SELECT a, b, sum FROM checksums WHERE kind = 1 AND a = ? AND b BETWEEN ? AND ?",
               [&](const Database::Rows& row, ColumnPos column) {
                   differences[column] -= static_cast<std::uint64_t>(row.integer(2));
               });
    for (const auto& [column, difference] : differences)
        if (difference != 0)
            checksums::throwMismatch(database_, checksums::keyOf(column));
}

auto Store::parsed(BlobId id, std::string_view what, const auto& parse)
{
    const std::string document = blob(id);
    std::string reason;
    try {
        return parse(document);
    } catch (const Exception& exception) {
        // The record has matched its digest, so an unknown kind in it is no damage.
        if (exception.error().code == ErrorCode::Unsupported)
            throwError(ErrorCode::Unsupported, "the world is from a newer Terrane ({}); update Terrane to open it",
                       exception.what());
        reason = exception.what();
    } catch (const boost::system::system_error& exception) { // Boost.JSON throws these.
        reason = exception.code().message();
    }
    database_.throwDamaged(std::format("record {} is no {}: {}", id, what, reason));
}

Recipe Store::recipe(BlobId id)
{
    return parsed(id, "recipe", parseRecipe);
}

Layers Store::layers(BlobId id)
{
    return parsed(id, "list of layers", parseLayers);
}

Feature Store::feature(BlobId id)
{
    return parsed(id, "landscape stroke", parseFeature);
}

Piece Store::piece(BlobId id)
{
    return parsed(id, "anchored piece", parsePiece);
}

std::vector<Piece> Store::pieces()
{
    std::vector<Piece> found;
    for (const Document& document : documents(pieceDocuments))
        found.push_back(piece(document.blob));
    std::ranges::sort(found, {}, &Piece::id);
    return found;
}

std::vector<Recipe> Store::recipes()
{
    std::set<BlobId> blobs{documentBlob(recipeDocument)};
    for (auto rows = database_.query("SELECT before, after FROM step_documents WHERE name = ?", recipeDocument);
         rows.next();)
        blobs.insert({rows.integer(0), rows.integer(1)});
    return {std::from_range, blobs | std::views::transform([this](BlobId blob) { return recipe(blob); })};
}

std::set<Asset> Store::assets()
{
    std::set<Asset> used;
    for (const Recipe& each : recipes())
        used.merge(assetsIn(each));
    for (auto rows = database_.query(R"(SELECT id FROM blobs WHERE instr(data, CAST('"assets"' AS BLOB)) AND id IN (
                                            SELECT blob FROM documents WHERE name = ?1 OR name GLOB ?2 || '*' UNION
                                            SELECT before FROM step_documents WHERE name = ?1 OR name GLOB ?2 || '*' UNION
                                            SELECT after FROM step_documents WHERE name = ?1 OR name GLOB ?2 || '*'))",
                                     layersDocument, featureDocuments);
         rows.next();)
        used.insert_range(parsed(rows.integer(0), "list of assets", assetsInDocument));
    for (const FileLink& link : links() | std::views::values)
        if (link.fallback)
            used.insert(*link.fallback);
    return used;
}

std::uint64_t Store::contentDigest()
{
    std::uint64_t sum = 0;
    const auto contentOf = [](std::string_view digest) {
        return static_cast<std::int64_t>(terrane::digestOf(digest, 0));
    };
    for (auto rows = database_.query("SELECT layer, x, y, z, digest FROM chunks JOIN blobs ON blob = id"); rows.next();)
        sum += checksums::ofChunk(rows.integer(0), {rows.smallInteger(1), rows.smallInteger(2), rows.smallInteger(3)},
                                  contentOf(rows.text(4)));
    for (auto rows = database_.query("SELECT name, digest FROM documents JOIN blobs ON blob = id WHERE name != ?",
                                     linksDocument);
         rows.next();)
        sum += checksums::ofDocument(rows.text(0), contentOf(rows.text(1)));
    return sum;
}

FileLinks Store::links()
{
    const std::optional<BlobId> id = findDocument(linksDocument);
    return id ? parsed(*id, "list of links", parseLinks) : FileLinks();
}

void Store::setLinks(const FileLinks& links)
{
    // No step holds this document, so its uses are counted here.
    const BlobId blob = addBlob(toDocument(links));
    database_.run("UPDATE blobs SET uses = uses + 1 WHERE id = ?", blob);
    database_.run("UPDATE blobs SET uses = uses - 1 WHERE id = ?", findDocument(linksDocument));
    setDocumentBlob(linksDocument, blob);
}

CacheChoice Store::cacheChoice()
{
    const CacheChoice defaults;
    return {note("cache").value_or(defaults.backend),
            std::max(parseNumber<int>(note("cache_limit_mib").value_or("")).value_or(defaults.limitMebibytes), 1)};
}

void Store::setCacheChoice(const CacheChoice& choice)
{
    setNote("cache", choice.backend);
    setNote("cache_limit_mib", std::to_string(choice.limitMebibytes));
}

Landmarks Store::landmarks()
{
    const auto numbersIn = [this](std::string_view name) {
        const std::string text = note(name).value_or("");
        std::vector<int> numbers;
        for (const std::string_view part : split(text, ','))
            numbers.push_back(std::clamp(parseNumber<int>(part).value_or(0), -worldReach, worldReach));
        return numbers;
    };
    Landmarks found;
    if (const std::vector<int> area = numbersIn("export_area"); area.size() == 4)
        found.exportArea = Area::between({area[0], area[1]}, {area[2], area[3]});
    if (const std::vector<int> spawn = numbersIn("spawn"); spawn.size() == 2)
        found.spawn = {spawn[0], spawn[1]};
    return found;
}

void Store::setLandmarks(const Landmarks& landmarks)
{
    const auto textOfPlace = [](glm::ivec2 place) { return std::format("{},{}", place.x, place.y); };
    const auto& [area, spawn] = landmarks;
    setNote("export_area", area ? textOfPlace(area->min) + ',' + textOfPlace(area->max) : "");
    setNote("spawn", spawn.transform(textOfPlace).value_or(""));
}

WorldState Store::state()
{
    WorldState state{
        recipe(documentBlob(recipeDocument)), layers(documentBlob(layersDocument)), {}, cacheChoice(), landmarks()};
    state.links = links();
    state.hasEdits =
        database_.integer("SELECT 1 FROM chunks LIMIT 1") ||
        database_.integer("SELECT 1 FROM documents WHERE name > ?1 AND name < ?1 || '~' LIMIT 1", featureDocuments);
    // Steps are numbered without gaps, so counting them needs no scan.
    const std::int64_t first = database_.integer("SELECT min(id) FROM steps").value_or(0);
    const std::int64_t last = database_.integer("SELECT max(id) FROM steps").value_or(0);
    if (auto rows = database_.query("SELECT id, label FROM steps WHERE undone = 0 ORDER BY id DESC LIMIT 1");
        rows.next()) {
        state.history.undoSteps = static_cast<int>(rows.integer(0) - first + 1);
        state.history.undoLabel = rows.text(1);
        state.history.current = rows.integer(0);
    }
    if (auto rows = database_.query("SELECT id, label FROM steps WHERE undone = 1 ORDER BY id LIMIT 1"); rows.next()) {
        state.history.redoSteps = static_cast<int>(last - rows.integer(0) + 1);
        state.history.redoLabel = rows.text(1);
        state.history.current = rows.integer(0) - 1;
    }
    return state;
}

std::optional<std::string> Store::note(std::string_view name)
{
    auto rows = database_.query("SELECT text FROM notes WHERE name = ?", name);
    return rows.next() ? std::optional<std::string>(rows.text(0)) : std::nullopt;
}

void Store::setNote(std::string_view name, std::string_view text)
{
    database_.run("INSERT OR REPLACE INTO notes VALUES (?, ?)", name, text);
}

} // namespace terrane
