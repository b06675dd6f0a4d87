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
    /// No blob gives a chunk in which nothing is written.
    Chunk load(std::optional<BlobId> blob) { return blob ? store_.chunk(*blob) : Chunk(Block::unwritten()); }
    BlobId save(const Chunk& chunk);

private:
    void setDocument(std::string_view name, std::string_view text);

    Store& store_;
    std::int64_t step_;
    Recipe recipe_;
    Layers layers_;
};

} // namespace terrane
