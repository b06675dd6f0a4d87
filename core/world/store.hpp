#pragma once

#include "world/database.hpp"
#include "world/documents.hpp"
#include "world/patch.hpp"

#include <set>

namespace terrane {

/// Ids are never reused within a world, so equal ids mean equal content.
using BlobId = std::int64_t;

struct History {
    int undoSteps = 0, redoSteps = 0;
    std::string undoLabel, redoLabel;
    /// This is the last step that is done. Steps are numbered without gaps, and keep their numbers.
    std::int64_t current = 0;

    bool operator==(const History&) const = default;
};

struct CacheChoice {
    static constexpr std::string_view none = "none";

    /// This is a cache backend's id, or empty for the host's default.
    std::string backend{};
    int limitMebibytes = 2048;

    CacheChoice orDefault(const std::string& defaultBackend) const
    {
        return {backend.empty() ? defaultBackend : backend, limitMebibytes};
    }

    bool operator==(const CacheChoice&) const = default;
};

/// Holds the places that a user has marked, which are outside the history.
struct Landmarks {
    std::optional<Area> exportArea;
    /// Overrides the generator's spawn.
    std::optional<glm::ivec2> spawn;

    bool operator==(const Landmarks&) const = default;
};

/// Holds everything about a world but its voxels.
struct WorldState {
    Recipe recipe;
    Layers layers;
    History history;
    CacheChoice cache;
    Landmarks landmarks;
    FileLinks links{};
    /// This is true if any layer has blocks or features.
    bool hasEdits = false;
};

/// Reads and writes the tables of world.sqlite, which docs/storage.md describes. Failures throw Exception.
class Store {
public:
    static constexpr int formatVersion = 2;
    static constexpr std::string_view fileName = "world.sqlite";

    /// Throws if the folder holds no world, or one of a newer format.
    static Store open(const std::filesystem::path& folder, Database::Access access);
    static bool isNewer(Database& database);
    /// Creates the empty tables of format 1 in a new file. The first write migrates them.
    static Store create(const std::filesystem::path& file);

    Database& database() { return database_; }
    /// Returns the file's format version. Reading does not migrate it.
    int format();
    /// Throws if the list of documents is damaged, or in format 1 if any row differs from the history.
    void verify();

    /// Migrates an older format. Call it first in any transaction that changes more than notes.
    void migrate();

    /// Equal bytes are stored once. An unused blob is deleted at the end of the next step.
    BlobId addBlob(Bytes bytes);
    BlobId addBlob(std::string_view text) { return addBlob(std::as_bytes(std::span(text))); }
    /// Throws if the blob is missing or does not match its digest.
    std::string blob(BlobId id);
    Patch patch(BlobId id) { return decode(id, blob(id)); }
    /// Uses no connection, so it needs no lock.
    Patch decode(BlobId id, std::string_view stored) const;

    struct Document {
        std::string name;
        BlobId blob;
    };
    /// Throws if the document is missing.
    BlobId documentBlob(std::string_view name);
    std::optional<BlobId> findDocument(std::string_view name);
    /// Returns the matching documents, sorted by name.
    std::vector<Document> documents(std::string_view prefix);
    /// Returns an empty name if none matches.
    std::string lastDocumentName(std::string_view prefix);
    std::int64_t countDocuments(std::string_view prefix);
    void setDocumentBlob(std::string_view name, std::optional<BlobId> blob);
    /// The revision grows with every change of a document, so that a reader knows when to reload.
    std::int64_t revision();
    /// Visits each stored chunk in a rectangle of columns, and then throws if a column's checksum is wrong.
    void forEachChunk(ColumnPos first, ColumnPos last, const std::function<void(ChunkOwner, ChunkPos, BlobId)>& visit);

    Recipe recipe(BlobId id);
    Layers layers(BlobId id);
    Feature feature(BlobId id);
    Piece piece(BlobId id);
    /// Returns the pieces of all layers, earliest first.
    std::vector<Piece> pieces();
    /// Returns the current recipe and all those in the history.
    std::vector<Recipe> recipes();
    /// Returns every asset that a step or a link refers to.
    std::set<Asset> assets();
    /// Equal worlds have equal digests, whatever their histories and notes.
    std::uint64_t contentDigest();

    FileLinks links();
    void setLinks(const FileLinks& links);
    void setCacheChoice(const CacheChoice& choice);
    void setLandmarks(const Landmarks& landmarks);
    WorldState state();

    /// Notes are small values outside the history, such as the camera.
    std::optional<std::string> note(std::string_view name);
    void setNote(std::string_view name, std::string_view text);

private:
    explicit Store(Database database) : database_(std::move(database)) {}

    auto parsed(BlobId id, std::string_view what, const auto& parse);
    CacheChoice cacheChoice();
    Landmarks landmarks();
    bool isIndexedUnderAnotherId(BlobId id, Bytes digest);

    Database database_;

    /// A reader that has seen a migrated world need not ask for its format again.
    bool isMigrated_ = false;
};

} // namespace terrane
