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
    wroteAnything_ = true;
}

void Action::setChunkBlob(LayerId layer, ChunkPos at, std::optional<BlobId> blob)
{
    store_.database().run(
        "INSERT INTO step_chunks VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET after = excluded.after", step_,
        at.x, at.z, at.y, layer, chunkBlob(layer, at), blob);
    store_.setChunkBlob(layer, at, blob);
    wroteAnything_ = true;
}

std::optional<BlobId> Action::save(const Patch& patch)
{
    return patch.empty() ? std::nullopt : std::optional(saveEncoded(encodePatch(patch)));
}

std::vector<ChunkPos> Action::chunksOf(LayerId layer)
{
    std::vector<ChunkPos> chunks;
    for (auto rows = store_.database().query("SELECT x, y, z FROM chunks WHERE layer = ?", layer); rows.next();)
        chunks.emplace_back(rows.smallInteger(0), rows.smallInteger(1), rows.smallInteger(2));
    return chunks;
}

} // namespace terrane
