#pragma once

#include "generate/generator.hpp"
#include "world/block_masks.hpp"
#include "world/draft.hpp"
#include "world/landscape_loader.hpp"
#include "world/world_files.hpp"

#include <mutex>

namespace terrane {

/// Says how one stored chunk contributes to a chunk of the world.
struct ChunkEdit {
    int chunkY;
    BlobId blob;
    /// This is the argument for `Patch::lifted`.
    int rise = 0;
    /// This layer or piece stores the chunk.
    ChunkOwner owner{};
    /// Hashes the pillars in which its layer's mask holds, or is 0 without a mask.
    std::uint64_t mask = 0;

    auto operator<=>(const ChunkEdit&) const = default;
};

/// Lists a column's edits by height, and then from the lowest layer up.
struct ColumnEdits {
    std::vector<ChunkEdit> edits;
    /// The patches are already lifted, masked and clipped to the world's height.
    std::map<ChunkEdit, std::shared_ptr<const Patch>> patches;
};

/// Reads a world without blocking its writer. It is thread-safe.
class WorldReader {
public:
    enum class View : std::uint8_t {
        /// Each call sees the world as it was when opened.
        Snapshot,
        /// Each call sees the latest finished action.
        Live,
    };

    static Result<std::shared_ptr<WorldReader>> open(const std::filesystem::path& folder, View view);

    /// Opens a later snapshot, whose landscape shares what has not changed. `edited` receives the columns in which the
    /// two store different chunks.
    Result<std::shared_ptr<WorldReader>> advance(std::vector<ColumnPos>& edited);
    /// Changes that the world's writer has made, and not yet committed.
    struct Uncommitted {
        Layers layers;
        /// These replace the stored chunks. A chunk without a blob has been removed.
        std::map<Draft::Place, std::optional<BlobId>> chunks{};
        std::map<BlobId, std::string> blobs{};
    };
    /// Has the calls that read chunks see these changes too. They must outlive the reader, and stay the same during a
    /// call.
    void include(const Uncommitted& changes) { uncommitted_ = &changes; }

    /// Returns a number that differs once another connection has written. The view must be live.
    Result<std::int64_t> dataVersion();

    const std::filesystem::path& folder() const { return folder_; }
    Result<WorldState> state();
    Result<std::optional<std::string>> note(std::string_view name);
    /// Returns when a step was last made, undone or redone.
    Result<std::chrono::sys_time<std::chrono::milliseconds>> modified();
    Result<std::uint64_t> contentDigest();
    Result<std::set<Asset>> assets();
    /// Copies the database to a new file. `report` gets the fraction done, and may throw.
    Result<> copyTo(const std::filesystem::path& file, const std::function<void(double)>& report);
    struct Step {
        std::int64_t number;
        std::string label;
    };
    /// Lists the oldest step first.
    Result<std::vector<Step>> steps();
    Result<Patch> patch(ChunkOwner owner, ChunkPos at);
    /// Returns the visible layers' landscape, as the same object until it changes.
    Result<std::shared_ptr<const Landscape>> landscape();
    /// Lists every layer's features, from the bottom up. Their options are not loaded.
    Result<std::vector<std::pair<FeatureId, Feature>>> features();
    /// Includes the pieces of hidden layers.
    Result<std::vector<Piece>> pieces();
    /// Reads the edits of all visible layers, or of `only` without its mask. The generator supplies the pieces, their
    /// heights and the masks.
    Result<ColumnEdits> editsIn(ColumnPos column, const Generator& generator, const Draft& draft = {},
                                std::optional<LayerId> only = {});

    /// Returns the columns of a rectangle, inclusive, in which any layer or piece stores a chunk.
    Result<std::set<ColumnPos>> editedColumns(ColumnPos first, ColumnPos last);

    using EditList = std::map<ColumnPos, std::vector<ChunkEdit>>;
    /// Lists the edits in an inclusive rectangle of columns, without reading their chunks.
    Result<EditList> listEdits(ColumnPos first, ColumnPos last, const Generator& generator, const Draft& draft = {});

private:
    WorldReader(const std::filesystem::path& folder, View view);

    auto read(const auto& steps);
    void forEachChunk(ColumnPos first, ColumnPos last, const std::function<void(ChunkOwner, ChunkPos, BlobId)>& visit);
    std::string bytesOf(BlobId blob);
    void rankLayers(const Layers& layers);
    /// Returns each edited column's checksum.
    std::map<ColumnPos, std::uint64_t> columnSums();
    /// Orders a column's stored chunks by layer, with a layer's fixed part before its pieces.
    struct Order {
        ColumnPos column;
        std::size_t rank;
        LayerId layer;
        PieceId piece;
        int chunkY;
        ChunkOwner owner;

        auto operator<=>(const Order&) const = default;
    };
    using Stored = std::map<Order, BlobId>;

    Stored list(ColumnPos first, ColumnPos last, const Pieces& pieces, const Draft& draft, std::optional<LayerId> only);
    /// Calls the generator, so the lock must not be held.
    static EditList place(const Stored& stored, const Generator& generator, BlockMasks& masks);

    const std::filesystem::path folder_;
    std::mutex mutex_;
    Store store_;
    std::optional<Database::Transaction> snapshot_;
    const Uncommitted* uncommitted_ = nullptr;
    std::optional<BlobId> layersBlob_;
    /// Maps each visible layer to its index in the stack, as of `layersBlob_`.
    std::map<LayerId, std::size_t> ranks_;
    LandscapeLoader landscapeLoader_{folder_};
};

/// Throws if the landscape cannot be read.
std::shared_ptr<const Generator> withCurrentLandscape(const Generator& generator, WorldReader& reader);

} // namespace terrane
