#pragma once

#include "world/database.hpp"
#include "world/documents.hpp"
#include "world/patch.hpp"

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
};

/// The schema of world.sqlite, which docs/storage.md describes. Every failure throws Abort.
class Store {
public:
    static constexpr int formatVersion = 1;
    static constexpr std::string_view fileName = "world.sqlite";

    /// Refuses a folder that holds no world, or a newer one.
    static Store open(const std::filesystem::path& folder, Database::Access access);
    static bool isNewer(Database& database);
    /// An empty schema in a new file.
    static Store create(const std::filesystem::path& file);

    Database& database() { return database_; }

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
    std::optional<BlobId> chunkBlob(LayerId layer, ChunkPos at);
    void setChunkBlob(LayerId layer, ChunkPos at, std::optional<BlobId> blob);

    Recipe recipe(BlobId id);
    Layers layers(BlobId id);
    LandStroke stroke(BlobId id);
    Piece piece(BlobId id);
    /// Of all layers, earliest first.
    std::vector<Piece> pieces();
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

    Database database_;
};

} // namespace terrane
