#pragma once

#include "world/database.hpp"
#include "world/documents.hpp"
#include "world/patch.hpp"

#include <boost/unordered/unordered_flat_map.hpp>
#include <set>

namespace terrane {

/// Never reused within a world, so equal ids mean equal content.
using BlobId = std::int64_t;

struct History {
    int undoSteps = 0, redoSteps = 0;
    std::string undoLabel, redoLabel;
    /// The last step that is done. Steps are numbered without gaps, and keep their numbers.
    std::int64_t current = 0;

    bool operator==(const History&) const = default;
};

struct CacheChoice {
    static constexpr std::string_view none = "none";

    /// A cache backend's id.
    std::string backend = "files";
    int limitMebibytes = 2048;

    bool operator==(const CacheChoice&) const = default;
};

/// Places that a user has marked. They are outside the history.
struct Landmarks {
    std::optional<Area> exportArea;
    /// Instead of the generator's.
    std::optional<glm::ivec2> spawn;

    bool operator==(const Landmarks&) const = default;
};

/// All of a world but its voxels.
struct WorldState {
    Recipe recipe;
    Layers layers;
    History history;
    CacheChoice cache;
    Landmarks landmarks;
    FileLinks links{};
    /// Whether any layer has blocks or strokes.
    bool hasEdits = false;
};

/// The schema of world.sqlite, which docs/storage.md describes. Every failure throws Exception.
class Store {
public:
    static constexpr int formatVersion = 2;
    static constexpr std::string_view fileName = "world.sqlite";

    /// Refuses a folder that holds no world, or a newer one.
    static Store open(const std::filesystem::path& folder, Database::Access access);
    static bool isNewer(Database& database);
    /// Makes the empty tables of format 1 in a new file. Every world starts so, and its first write migrates it.
    static Store create(const std::filesystem::path& file);

    Database& database() { return database_; }
    /// An older format is read as it is.
    int format();
    /// Aborts if the list of documents is damaged, or in format 1 if any row differs from the history.
    void verify();

    /// A transaction that changes more than notes starts with this, which migrates an older format.
    void beginWrite();
    /// Brings the checksums up to date before such a transaction commits.
    void finishWrite();

    /// Equal bytes are stored once. A blob that nothing uses goes at the end of the next step.
    BlobId addBlob(Bytes bytes);
    BlobId addBlob(std::string_view text) { return addBlob(std::as_bytes(std::span(text))); }
    /// Checked against its digest.
    std::string blob(BlobId id);
    Patch patch(BlobId id);

    struct Document {
        std::string name;
        BlobId blob;
    };
    /// Of one that must be there.
    BlobId documentBlob(std::string_view name);
    std::optional<BlobId> findDocument(std::string_view name);
    /// Those whose names start so, in the order of their names.
    std::vector<Document> documents(std::string_view prefix);
    std::int64_t countDocuments(std::string_view prefix);
    void setDocumentBlob(std::string_view name, std::optional<BlobId> blob);
    /// Grows with every change of a document, so that a reader knows when to look again.
    std::int64_t revision();
    /// Calls `visit` for each stored chunk in a rectangle of columns, and then aborts if any of them is damaged.
    void forEachChunk(ColumnPos first, ColumnPos last, const std::function<void(LayerId, ChunkPos, BlobId)>& visit);
    /// These two are for use between `beginWrite` and `finishWrite`.
    std::optional<BlobId> chunkBlob(LayerId layer, ChunkPos at);
    void setChunkBlob(LayerId layer, ChunkPos at, std::optional<BlobId> blob);

    Recipe recipe(BlobId id);
    Layers layers(BlobId id);
    LandStroke stroke(BlobId id);
    Piece piece(BlobId id);
    /// Of all layers, earliest first.
    std::vector<Piece> pieces();
    /// Returns the present one, and all that the history holds.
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

    /// Small things to remember outside the history, such as the camera.
    std::optional<std::string> note(std::string_view name);
    void setNote(std::string_view name, std::string_view text);

private:
    explicit Store(Database database) : database_(std::move(database)) {}

    auto parsed(BlobId id, std::string_view what, const auto& parse);
    CacheChoice cacheChoice();
    Landmarks landmarks();
    bool isFiledUnderAnotherId(BlobId id, Bytes digest);
    /// Verifies a column when a write first uses it, so that no new sum covers up damage. Returns its entry below.
    bool& enterColumn(ColumnPos column);

    Database database_;
    /// The columns that the present write has verified, and whether it has changed each.
    boost::unordered_flat_map<ColumnPos, bool> columnsInWrite_;
};

} // namespace terrane
