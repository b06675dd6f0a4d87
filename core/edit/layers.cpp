#include "edit/layers.hpp"

#include "base/text.hpp"

namespace terrane {
namespace {

/// Removes chunks from a layer or a piece, and overlays them on `onto` if that is given.
void moveChunks(Action& action, ChunkOwner from, std::span<const ChunkPos> chunks, std::optional<ChunkOwner> onto,
                const JobControl& job)
{
    double done = 0;
    for (const ChunkPos at : chunks) {
        if (onto) {
            std::optional<BlobId> merged = action.chunkBlob(from, at);
            if (const std::optional<BlobId> lower = action.chunkBlob(*onto, at)) {
                Patch patch = action.load(lower);
                patch.overlay(action.load(merged));
                merged = action.save(patch);
            }
            action.setChunkBlob(*onto, at, merged);
        }
        action.setChunkBlob(from, at, std::nullopt);
        job.report(++done / static_cast<double>(chunks.size()));
    }
}

/// Blocks that lie in a piece of the lower layer become part of that piece, as a later edit would.
void mergeVoxels(Action& action, const EditContext& context, LayerId upper, LayerId lower)
{
    const std::vector<Piece> pieces = action.pieces();
    const std::vector<ChunkPos> chunks = action.chunksOf(upper);
    const bool lowerHasPieces = std::ranges::contains(pieces, lower, &Piece::layer);
    if (lowerHasPieces) {
        const auto draw = [&](const EditTarget& target) {
            for (const ChunkPos at : chunks)
                target.put(at, {action.load(action.chunkBlob(upper, at))});
        };
        drawEdit(action, context, {{}, {}, draw}, lower);
    }
    moveChunks(action, upper, chunks, lowerHasPieces ? std::nullopt : std::optional<ChunkOwner>(lower), context.job);
    // New ids put the upper layer's pieces over the lower layer's.
    for (const Piece& piece : pieces)
        if (piece.layer == upper) {
            const Piece moved{action.newPieceId(), lower, piece.box, piece.ground, piece.pad};
            moveChunks(action, piece.id, action.chunksOf(piece), moved.id, {.stop = context.job.stop});
            action.setPiece(moved);
        }
}

void mergeFeatures(Action& action, const Layer& upper, const Layer& lower)
{
    if (upper.kind == &landscapeLayers && (upper.strength() != 100 || lower.strength() != 100))
        throwError(ErrorCode::Invalid, "landscape layers merge only at full strength, or the land would change");
    const std::vector<Feature> features = action.features(upper.id);
    const auto isMasked = [](const Feature& feature) { return optionsOf(feature).values.contains("where"); };
    if (upper.kind->makeFinish != nullptr || upper.hasMask() || lower.hasMask() ||
        (std::ranges::any_of(features, isMasked) && std::ranges::any_of(action.features(lower.id), isMasked)))
        throwError(ErrorCode::Invalid,
                   "{:?} and {:?} have their own settings or masks, so merging would change the land", upper.name,
                   lower.name);
    if (std::ranges::contains(features, eraseBrush.id, kindOf))
        throwError(ErrorCode::Invalid, "the layer {:?} has been erased in, and merging would erase the one beneath too",
                   upper.name);
    action.removeFeatures(upper.id);
    action.addFeatures(lower.id, features);
}

} // namespace

std::ptrdiff_t indexOfLayer(const Layers& layers, std::string_view name)
{
    const auto found = std::ranges::find(layers, trimmed(name), &Layer::name);
    if (found == layers.end())
        throwError(ErrorCode::NotFound, "there is no layer {:?}; the world has {}", name,
                   joined(layers | std::views::transform(&Layer::name)));
    return found - layers.begin();
}

Result<LayerId> layerToWrite(const Layers& layers, std::string_view name, const LayerKind& kind)
{
    return attempt([&] {
        if (name.empty()) {
            const auto top = std::ranges::find_last_if(
                layers, [&](const Layer& layer) { return layer.visible && layer.kind == &kind; });
            if (top.empty())
                throwError(ErrorCode::Invalid, "every {} layer is hidden; show one to edit it", kind.adjective);
            return top.front().id;
        }
        const Layer& layer = layers[indexOfLayer(layers, name)];
        if (layer.kind != &kind)
            throwError(ErrorCode::Invalid, "the layer {:?} holds {}; choose a {} layer", name, layer.kind->contents,
                       kind.adjective);
        if (!layer.visible)
            throwError(ErrorCode::Invalid, "the layer {:?} is hidden; show it to edit it", name);
        return layer.id;
    });
}

std::string unusedLayerName(const Layers& layers, std::string_view name)
{
    constexpr std::size_t maxBytes = 200;
    name = trimmed(name);
    if (name.empty() || name.size() > maxBytes || name.contains('\n'))
        throwError(ErrorCode::Invalid, "a layer's name is one line of 1 to {} bytes", maxBytes);
    if (std::ranges::contains(layers, name, &Layer::name))
        throwError(ErrorCode::AlreadyExists, "there is already a layer {:?}", name);
    return std::string(name);
}

Layers withNewLayer(Layers layers, std::optional<std::string_view> name, const LayerKind& kind)
{
    auto number = std::ranges::count(layers, &kind, &Layer::kind) + 1;
    std::string defaultName =
        number == 1 ? std::string(kind.defaultName) : std::format("{} {}", kind.defaultName, number);
    while (std::ranges::contains(layers, defaultName, &Layer::name))
        defaultName = std::format("{} {}", kind.defaultName, ++number);
    Layer layer{std::ranges::max(layers, {}, &Layer::id).id + 1, unusedLayerName(layers, name.value_or(defaultName)),
                true, &kind};
    const auto top = std::ranges::find_last(layers, &kind, &Layer::kind);
    const auto actsLater = [&](const Layer& other) {
        return std::ranges::find(layerKinds, other.kind) > std::ranges::find(layerKinds, &kind);
    };
    layers.insert(top.empty() ? std::ranges::find_if(layers, actsLater) : top.begin() + 1, std::move(layer));
    return layers;
}

void mergeContent(Action& action, const EditContext& context, const Layer& upper, const Layer& lower)
{
    if (!upper.visible || !lower.visible)
        throwError(ErrorCode::Invalid, "the layer {:?} is hidden; show it to merge it",
                   lower.visible ? upper.name : lower.name);
    if (upper.kind != lower.kind)
        throwError(ErrorCode::Invalid, "{:?} holds {} and {:?} holds {}, so they cannot merge", upper.name,
                   upper.kind->contents, lower.name, lower.kind->contents);
    mergeFeatures(action, upper, lower);
    if (upper.storesChunks())
        mergeVoxels(action, context, upper.id, lower.id);
}

void copyContent(Action& action, LayerId from, LayerId to, const JobControl& job)
{
    const auto copyChunks = [&](ChunkOwner source, std::span<const ChunkPos> chunks, ChunkOwner target) {
        for (const ChunkPos at : chunks) {
            action.setChunkBlob(target, at, action.chunkBlob(source, at));
            job.report(0);
        }
    };
    action.addFeatures(to, action.features(from));
    copyChunks(from, action.chunksOf(from), to);
    for (const Piece& piece : action.pieces())
        if (piece.layer == from) {
            const Piece copy{action.newPieceId(), to, piece.box, piece.ground, piece.pad};
            copyChunks(piece.id, action.chunksOf(piece), copy.id);
            action.setPiece(copy);
        }
}

void deleteContent(Action& action, LayerId layer, const JobControl& job)
{
    action.removeFeatures(layer);
    moveChunks(action, layer, action.chunksOf(layer), std::nullopt, job);
    for (const Piece& piece : action.pieces())
        if (piece.layer == layer)
            moveChunks(action, piece.id, action.chunksOf(piece), std::nullopt, {.stop = job.stop});
}

} // namespace terrane
