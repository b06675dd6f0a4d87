#pragma once

#include "world/store.hpp"

namespace terrane {

/// One undo step being written. `World::perform` lends it, inside a transaction. Every failure throws Abort.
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

    /// Chunks are handled as blobs, so that an edit can compute one result and put it in many places.
    std::optional<BlobId> chunkBlob(LayerId layer, ChunkPos at) { return store_.chunkBlob(layer, at); }
    void setChunkBlob(LayerId layer, ChunkPos at, std::optional<BlobId> blob);
    /// No blob gives an empty patch, and the reverse.
    Patch load(std::optional<BlobId> blob) { return blob ? store_.patch(*blob) : Patch(); }
    std::optional<BlobId> save(const Patch& patch);
    /// For bytes from `encodePatch`, which takes long enough to be worth doing on other threads.
    BlobId saveEncoded(Bytes bytes) { return store_.addBlob(bytes); }
    std::vector<ChunkPos> chunksOf(LayerId layer);

    /// An action that wrote nothing makes no step.
    bool wroteAnything() const { return wroteAnything_; }

private:
    void setDocument(std::string_view name, std::string_view text);

    Store& store_;
    std::int64_t step_;
    Recipe recipe_;
    Layers layers_;
    bool wroteAnything_ = false;
};

} // namespace terrane
