#pragma once

#include "world/store.hpp"
#include <set>

namespace terrane {

/// One undo step being written. `World::perform` lends it, inside a transaction. Every failure throws Exception.
class Action {
public:
    Action(Store& store, std::int64_t step, const WorldState& state)
        : store_(store), step_(step), recipe_(state.recipe), layers_(state.layers)
    {
    }

    const Recipe& recipe() const { return recipe_; }
    const Layers& layers() const { return layers_; }
    void setRecipe(const Recipe& recipe);
    void setLayers(const Layers& layers);

    void addStrokes(LayerId layer, std::span<const LandStroke> strokes);
    /// Gives them, earliest first.
    std::vector<LandStroke> removeStrokes(LayerId layer);

    /// Of all layers, earliest first.
    std::vector<Piece> pieces() { return store_.pieces(); }
    /// Reserves an id for a new piece.
    LayerId newPieceId();
    void setPiece(const Piece& piece);
    /// Removes those that have lost their last chunk. `World::perform` does so at the end.
    void dropEmptyPieces();

    /// `layer` is a piece's id for the chunks of a piece. Chunks are handled as blobs, so that an edit can compute one
    /// result and put it in many places.
    std::optional<BlobId> chunkBlob(LayerId layer, ChunkPos at) { return store_.chunkBlob(layer, at); }
    void setChunkBlob(LayerId layer, ChunkPos at, std::optional<BlobId> blob);
    /// No blob gives an empty patch, and the reverse.
    Patch load(std::optional<BlobId> blob) { return blob ? store_.patch(*blob) : Patch(); }
    std::optional<BlobId> save(const Patch& patch);
    /// For bytes from `encodePatch`, which takes long enough to be worth doing on other threads.
    BlobId saveEncoded(Bytes bytes) { return store_.addBlob(bytes); }
    /// Without those of its pieces.
    std::vector<ChunkPos> chunksOf(LayerId layer);
    std::vector<ChunkPos> chunksOf(const Piece& piece);

    /// An action that wrote nothing makes no step.
    bool wroteAnything() const { return wroteAnything_; }

private:
    void setDocument(std::string_view name, std::optional<std::string_view> text);

    Store& store_;
    std::int64_t step_;
    Recipe recipe_;
    Layers layers_;
    /// Pieces that may have no chunks.
    std::set<LayerId> doubtfulPieces_;
    std::optional<LayerId> lastPieceId_;
    bool wroteAnything_ = false;
};

} // namespace terrane
