#include "world/action.hpp"

#include "world/chunk_codec.hpp"

namespace terrane {

void Action::setRecipe(const Recipe& recipe)
{
    orAbort(recipe.height.validate());
    setDocument(recipeDocument, toDocument(recipe));
    recipe_ = recipe;
}

void Action::setLayers(const Layers& layers)
{
    setDocument(layersDocument, toDocument(layers));
    layers_ = layers;
}

void Action::setDocument(std::string_view name, std::string_view text)
{
    const BlobId blob = store_.addBlob(text);
    store_.database().run(
        "INSERT INTO step_documents VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET after = excluded.after", step_, name,
        store_.documentBlob(name), blob);
    store_.setDocumentBlob(name, blob);
}

void Action::setChunkBlob(LayerId layer, ChunkPos at, std::optional<BlobId> blob)
{
    store_.database().run(
        "INSERT INTO step_chunks VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET after = excluded.after", step_,
        at.x, at.z, at.y, layer, chunkBlob(layer, at), blob);
    store_.setChunkBlob(layer, at, blob);
}

BlobId Action::save(const Chunk& chunk)
{
    return store_.addBlob(encodeChunk(chunk));
}

} // namespace terrane
