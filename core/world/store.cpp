#include "world/store.hpp"

#include "base/text.hpp"
#include "world/chunk_codec.hpp"

#include <xxhash.h>

#include <algorithm>

namespace terrane {
namespace {

constexpr std::int64_t applicationId = 0x5465726e; // "Tern"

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
            abortWith("cannot read {}: {}", folder.string(), error.message());
        abortWith("there is no world at {}: a world is a folder that holds {}, and `terrane new` makes one",
                  folder.string(), fileName);
    }
    Database database(file, access);
    if (database.integer("PRAGMA application_id") != applicationId)
        database.abortAsDamaged("it is empty, or not a Terrane world");
    const std::int64_t version = database.integer("PRAGMA user_version").value_or(0);
    if (isNewer(database))
        abortWith(
            "{} is from a newer Terrane (world format {}, and this one reads up to {}); update Terrane to open it",
            folder.string(), version, formatVersion);
    if (version < 1)
        database.abortAsDamaged("it has no format version");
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
    database.runScript(
        std::format("PRAGMA journal_mode = WAL; BEGIN; PRAGMA application_id = {}; PRAGMA user_version = {}; {} COMMIT",
                    applicationId, formatVersion, schema)
            .c_str());
    return Store(std::move(database));
}

BlobId Store::addBlob(Bytes bytes)
{
    const Digest digest = digestOf(bytes);
    if (const auto known = database_.integer("SELECT id FROM blobs WHERE digest = ?", Bytes(digest)))
        return *known;
    database_.run("INSERT INTO blobs (digest, data) VALUES (?, ?)", Bytes(digest), bytes);
    return database_.lastRowId();
}

std::string Store::blob(BlobId id)
{
    auto rows = database_.query("SELECT digest, data FROM blobs WHERE id = ?", id);
    if (!rows.next())
        database_.abortAsDamaged(std::format("record {} is missing", id));
    if (!std::ranges::equal(rows.bytes(0), digestOf(rows.bytes(1))))
        database_.abortAsDamaged(std::format("record {} does not match its checksum", id));
    return std::string(rows.text(1));
}

Patch Store::patch(BlobId id)
{
    const std::string stored = blob(id);
    Result<Patch> decoded = decodePatch(std::as_bytes(std::span(stored)));
    if (!decoded)
        database_.abortAsDamaged(std::format("record {} is no chunk: {}", id, decoded.error().message));
    return *std::move(decoded);
}

BlobId Store::documentBlob(std::string_view name)
{
    const std::optional<BlobId> id = findDocument(name);
    if (!id)
        database_.abortAsDamaged(std::format("it has no {}", name));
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

std::int64_t Store::countDocuments(std::string_view prefix)
{
    return database_.integer("SELECT count(*) FROM documents WHERE name > ?1 AND name < ?1 || '~'", prefix).value_or(0);
}

void Store::setDocumentBlob(std::string_view name, std::optional<BlobId> blob)
{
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

std::optional<BlobId> Store::chunkBlob(LayerId layer, ChunkPos at)
{
    return database_.integer("SELECT blob FROM chunks WHERE x = ? AND z = ? AND y = ? AND layer = ?", at.x, at.z, at.y,
                             layer);
}

void Store::setChunkBlob(LayerId layer, ChunkPos at, std::optional<BlobId> blob)
{
    if (blob)
        database_.run("INSERT OR REPLACE INTO chunks VALUES (?, ?, ?, ?, ?)", at.x, at.z, at.y, layer, blob);
    else
        database_.run("DELETE FROM chunks WHERE x = ? AND z = ? AND y = ? AND layer = ?", at.x, at.z, at.y, layer);
}

auto Store::parsed(BlobId id, std::string_view what, const auto& parse)
{
    auto result = attempt([&, document = blob(id)] { return parse(document); });
    if (!result)
        database_.abortAsDamaged(std::format("record {} is no {}", id, what));
    return *std::move(result);
}

Recipe Store::recipe(BlobId id)
{
    return parsed(id, "recipe", parseRecipe);
}

Layers Store::layers(BlobId id)
{
    return parsed(id, "list of layers", parseLayers);
}

LandStroke Store::stroke(BlobId id)
{
    return parsed(id, "landscape stroke", parseStroke);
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
    std::ranges::sort(found, std::greater(), &Piece::id);
    return found;
}

CacheChoice Store::cacheChoice()
{
    const CacheChoice usual;
    return {note("cache").value_or(usual.backend),
            std::max(parseNumber<int>(note("cache_limit_mib").value_or("")).value_or(usual.limitMebibytes), 1)};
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
