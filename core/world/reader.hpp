#pragma once

#include "generate/generator.hpp"
#include "world/draft.hpp"
#include "world/landscape_loader.hpp"
#include "world/world_files.hpp"

#include <mutex>

namespace terrane {

/// One stored chunk's part in a chunk of the world.
struct ChunkEdit {
    int chunkY;
    BlobId blob;
    /// As for `Patch::lifted`.
    int rise = 0;
    /// The layer or the piece that stores it.
    LayerId owner = 0;

    auto operator<=>(const ChunkEdit&) const = default;
};

/// The edits of one column, by height and then from the lowest layer up.
struct ColumnEdits {
    std::vector<ChunkEdit> edits;
    /// Lifted, and cut off at the world's height.
    std::map<ChunkEdit, std::shared_ptr<const Patch>> patches;
};

/// Reads a world without holding up its writer. Any thread.
class WorldReader {
public:
    enum class View : std::uint8_t {
        /// The world as it was when opened, whatever is written meanwhile.
        Snapshot,
        /// Each call sees the latest finished action.
        Live,
    };

    static Result<std::shared_ptr<WorldReader>> open(const std::filesystem::path& folder, View view);

    const std::filesystem::path& folder() const { return folder_; }
    Result<WorldState> state();
    Result<std::optional<std::string>> note(std::string_view name);
    /// When its last step was made, undone or redone.
    Result<std::chrono::sys_time<std::chrono::milliseconds>> modified();
    /// These two are as in `Store`.
    Result<std::uint64_t> contentDigest();
    Result<std::set<Asset>> assets();
    /// Copies the database to a new file. `report` is told the fraction done, and may throw.
    Result<> copyTo(const std::filesystem::path& file, const std::function<void(double)>& report);
    struct Step {
        std::int64_t number;
        std::string label;
    };
    /// Oldest first.
    Result<std::vector<Step>> steps();
    Result<Patch> patch(LayerId layer, ChunkPos at);
    /// Of the visible layers. It is the same object for as long as nothing in it changes.
    Result<std::shared_ptr<const Landscape>> landscape();
    /// Of all layers.
    Result<std::vector<Piece>> pieces();
    /// Of the visible layers, or of one of them. The generator's landscape has the pieces, and it says where they are.
    Result<ColumnEdits> editsIn(ColumnPos column, const Generator& generator, const Draft& draft = {},
                                std::optional<LayerId> only = {});

    using EditList = std::map<ColumnPos, std::vector<ChunkEdit>>;
    /// Likewise for a rectangle of columns, inclusive, but without reading their chunks.
    Result<EditList> listEdits(ColumnPos first, ColumnPos last, const Generator& generator, const Draft& draft = {});

private:
    WorldReader(const std::filesystem::path& folder, View view);

    auto read(const auto& steps);
    /// Where a stored chunk comes in its column: by layer, and then the layer's fixed part before its pieces.
    struct Order {
        ColumnPos column;
        std::size_t rank;
        LayerId age;
        int chunkY;
        LayerId owner;

        auto operator<=>(const Order&) const = default;
    };
    using Stored = std::map<Order, BlobId>;

    Stored list(ColumnPos first, ColumnPos last, const Pieces& pieces, const Draft& draft, std::optional<LayerId> only);
    /// Asks the generator, so it is called without the lock.
    static EditList place(const Stored& stored, const Generator& generator);

    const std::filesystem::path folder_;
    std::mutex mutex_;
    Store store_;
    std::optional<Database::Transaction> snapshot_;
    std::optional<BlobId> layersBlob_;
    /// The visible layers' places in the stack, as of `layersBlob_`.
    std::map<LayerId, std::size_t> ranks_;
    LandscapeLoader landscapeLoader_;
};

/// The generator under the world's landscape as it is now. Aborts if that cannot be read.
std::shared_ptr<const Generator> withCurrentLandscape(const Generator& generator, WorldReader& reader);

} // namespace terrane
