#pragma once

#include "world/chunk_writer.hpp"
#include <set>

namespace terrane {

/// Writes one undo step, inside the transaction of `World::perform`. Failures throw Exception.
class Action {
public:
    /// Without a step, nothing is added to the history, and the transaction must be rolled back.
    Action(Store& store, ChunkWriter& chunks, std::optional<std::int64_t> step, const WorldState& state)
        : store_(store), chunks_(chunks), step_(step), recipe_(state.recipe), layers_(state.layers)
    {
    }

    const Recipe& recipe() const { return recipe_; }
    const Layers& layers() const { return layers_; }
    void setRecipe(const Recipe& recipe);
    void setLayers(const Layers& layers);

    /// Each gets a number that no feature of any layer has.
    void addFeatures(LayerId layer, std::span<const Feature> features);
    /// Returns a layer's features, earliest first.
    std::vector<Feature> features(LayerId layer);
    void removeFeatures(LayerId layer);
    std::optional<Feature> feature(FeatureId id);
    /// Nothing deletes the feature.
    void setFeature(FeatureId id, const std::optional<Feature>& feature);
    std::optional<FeatureId> lastAdded() const { return lastAdded_; }

    /// Returns the pieces of all layers, earliest first.
    std::vector<Piece> pieces() { return store_.pieces(); }
    PieceId newPieceId();
    void setPiece(const Piece& piece);
    /// Removes the pieces that have no chunks left. `World::perform` calls this last.
    void dropEmptyPieces();

    /// Chunks are handled as blobs, so that an edit can store one result in many places.
    std::optional<BlobId> chunkBlob(ChunkOwner owner, ChunkPos at) { return chunks_.blobAt(owner, at); }
    void setChunkBlob(ChunkOwner owner, ChunkPos at, std::optional<BlobId> blob);
    /// An empty patch has no blob.
    Patch load(std::optional<BlobId> blob) { return blob ? store_.patch(*blob) : Patch(); }
    std::optional<BlobId> save(const Patch& patch);
    /// Saves bytes from `encodePatch`, which is slow enough to be worth running on other threads.
    BlobId saveEncoded(Bytes bytes) { return store_.addBlob(bytes); }
    /// Leaves out the chunks of the layer's pieces.
    std::vector<ChunkPos> chunksOf(LayerId layer);
    std::vector<ChunkPos> chunksOf(const Piece& piece);

    /// Adds to the step's label what it is about and where, as in "Place: bricks at 1, 64, 3". Either may be empty.
    void describe(std::string_view subject, std::string_view place = {});
    const std::string& description() const { return description_; }

    /// An action that wrote nothing makes no step.
    bool wroteAnything() const { return wroteAnything_; }

private:
    void setDocument(std::string_view name, std::optional<std::string_view> text);

    Store& store_;
    ChunkWriter& chunks_;
    std::optional<std::int64_t> step_;
    std::optional<FeatureId> lastAdded_;
    Recipe recipe_;
    Layers layers_;
    std::set<PieceId> possiblyEmptyPieces_;
    std::optional<PieceId> lastPieceId_;
    std::string description_;
    bool wroteAnything_ = false;
};

} // namespace terrane
