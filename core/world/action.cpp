#include "world/action.hpp"

#include "landscape/landscape.hpp"
#include "world/chunk_codec.hpp"

namespace terrane {

void Action::describe(std::string_view subject, std::string_view place)
{
    description_ = std::format("{}{}{}{}", subject.empty() ? "" : ": ", subject, place.empty() ? "" : " at ", place);
}

void Action::setRecipe(const Recipe& recipe)
{
    valueOrThrow(recipe.height.validate());
    setDocument(recipeDocument, toDocument(recipe));
    recipe_ = recipe;
}

void Action::setLayers(const Layers& layers)
{
    setDocument(layersDocument, toDocument(layers));
    layers_ = layers;
}

void Action::addFeatures(LayerId layer, std::span<const Feature> features)
{
    FeatureId id{layer, 0};
    for (const Layer& each : layers_)
        id.number = std::max(id.number, featureIdOf(store_.lastDocumentName(featureDocumentsOf(each.id))).number);
    if (store_.countDocuments(featureDocuments) + std::ssize(features) > Landscape::maxFeatures ||
        id.number + std::ssize(features) > FeatureId::maxNumber)
        throwError(ErrorCode::TooLarge,
                   "a world may have {} landscape strokes and other features; delete a layer to make room",
                   Landscape::maxFeatures);
    for (const Feature& added : features) {
        ++id.number;
        setFeature(id, added);
        lastAdded_ = id;
    }
}

std::vector<Feature> Action::features(LayerId layer)
{
    std::vector<Feature> all;
    for (const Store::Document& document : store_.documents(featureDocumentsOf(layer)))
        all.push_back(store_.feature(document.blob));
    return all;
}

void Action::removeFeatures(LayerId layer)
{
    for (const Store::Document& document : store_.documents(featureDocumentsOf(layer)))
        setDocument(document.name, std::nullopt);
}

std::optional<Feature> Action::feature(FeatureId id)
{
    return store_.findDocument(featureDocument(id)).transform([this](BlobId blob) { return store_.feature(blob); });
}

void Action::setFeature(FeatureId id, const std::optional<Feature>& feature)
{
    if (feature)
        valueOrThrow(validate(*feature));
    setDocument(featureDocument(id), feature.transform([](const Feature& kept) { return toDocument(kept); }));
}

PieceId Action::newPieceId()
{
    if (!lastPieceId_) {
        const std::vector<Piece> existing = pieces();
        lastPieceId_ = existing.empty() ? PieceId() : existing.back().id;
    }
    return *lastPieceId_ = PieceId{std::to_underlying(*lastPieceId_) + 1};
}

void Action::setPiece(const Piece& piece)
{
    setDocument(pieceDocument(piece.id), toDocument(piece));
    possiblyEmptyPieces_.insert(piece.id);
}

void Action::dropEmptyPieces()
{
    if (possiblyEmptyPieces_.empty())
        return;
    for (const PieceId id : std::exchange(possiblyEmptyPieces_, {}))
        if (const auto blob = store_.findDocument(pieceDocument(id)); blob && chunksOf(store_.piece(*blob)).empty())
            setDocument(pieceDocument(id), std::nullopt);
    if (std::cmp_greater(store_.countDocuments(pieceDocuments), Pieces::maxCount))
        throwError(ErrorCode::TooLarge, "a world may have {} anchored pieces; anchor neighbours together, in one box",
                   Pieces::maxCount);
}

void Action::setDocument(std::string_view name, std::optional<std::string_view> text)
{
    const std::optional<BlobId> blob = text ? std::optional(store_.addBlob(*text)) : std::nullopt;
    if (step_)
        store_.database().run(
            "INSERT INTO step_documents VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET after = excluded.after", step_,
            name, store_.findDocument(name), blob);
    store_.setDocumentBlob(name, blob);
    wroteAnything_ = true;
}

void Action::setChunkBlob(ChunkOwner owner, ChunkPos at, std::optional<BlobId> blob)
{
    precondition(step_.has_value());
    store_.database().run(
        "INSERT INTO step_chunks VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET after = excluded.after", step_,
        at.x, at.z, at.y, owner.key(), chunkBlob(owner, at), blob);
    chunks_.setBlob(owner, at, blob);
    if (const std::optional<PieceId> piece = owner.piece(); piece && !blob)
        possiblyEmptyPieces_.insert(*piece);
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

std::vector<ChunkPos> Action::chunksOf(const Piece& piece)
{
    const auto [first, last] = piece.box.chunks();
    std::vector<ChunkPos> chunks;
    for (int x = first.x; x <= last.x; ++x)
        for (auto rows =
                 store_.database().query("SELECT y, z FROM chunks WHERE x = ? AND z BETWEEN ? AND ? AND layer = ?", x,
                                         first.z, last.z, ChunkOwner(piece.id).key());
             rows.next();)
            chunks.emplace_back(x, rows.smallInteger(0), rows.smallInteger(1));
    return chunks;
}

} // namespace terrane
