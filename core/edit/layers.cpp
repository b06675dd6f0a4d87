#include "edit/layers.hpp"

#include "base/text.hpp"

namespace terrane {
namespace {

constexpr std::size_t maxLayerNameBytes = 200;

Result<std::size_t> findLayer(const Layers& layers, std::string_view name)
{
    const auto found = std::ranges::find(layers, trimmed(name), &Layer::name);
    if (found == layers.end())
        return failure(ErrorCode::NotFound, "there is no layer {:?}; the world has {}", name,
                       joined(layers | std::views::transform(&Layer::name)));
    return found - layers.begin();
}

std::string unusedName(const Layers& layers, std::string_view name)
{
    name = trimmed(name);
    if (name.empty() || name.size() > maxLayerNameBytes || name.contains('\n'))
        throwError(ErrorCode::Invalid, "a layer's name is one line of 1 to {} bytes", maxLayerNameBytes);
    if (findLayer(layers, name))
        throwError(ErrorCode::AlreadyExists, "there is already a layer {:?}", name);
    return std::string(name);
}

/// Makes one undo step that changes the list of layers, unless `change` leaves it the same.
Result<Change> changeLayer(World& world, std::string_view label, std::string_view name,
                           const std::function<void(Action&, Layers&, Layers::iterator)>& change)
{
    return world.perform(label, [&](Action& action) {
        Layers layers = action.layers();
        change(action, layers, layers.begin() + static_cast<std::ptrdiff_t>(valueOrThrow(findLayer(layers, name))));
        if (layers != action.layers())
            action.setLayers(layers);
    });
}

/// Removes chunks from a layer or a piece, and overlays them on `onto` if that is given.
void moveChunks(Action& action, LayerId from, std::span<const ChunkPos> chunks, std::optional<LayerId> onto,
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
    moveChunks(action, upper, chunks, lowerHasPieces ? std::nullopt : std::optional(lower), context.job);
    // New ids put the upper layer's pieces over the lower layer's.
    for (const Piece& piece : pieces)
        if (piece.layer == upper) {
            const Piece moved{action.newPieceId(), lower, piece.box, piece.ground, piece.pad};
            moveChunks(action, piece.id, action.chunksOf(piece), moved.id, {.stop = context.job.stop});
            action.setPiece(moved);
        }
}

void mergeStrokes(Action& action, const Layer& upper, const Layer& lower)
{
    if (upper.strength != 100 || lower.strength != 100)
        throwError(ErrorCode::Invalid, "landscape layers merge only at full strength, or the land would change");
    const std::vector<LandStroke> strokes = action.removeStrokes(upper.id);
    if (std::ranges::any_of(strokes,
                            [](const LandStroke& stroke) { return stroke.brush.kind == LandBrush::Kind::Erase; }))
        throwError(ErrorCode::Invalid, "the layer {:?} has been erased in, and merging would erase the one beneath too",
                   upper.name);
    action.addStrokes(lower.id, strokes);
}

} // namespace

Result<LayerId> layerToWrite(const Layers& layers, std::string_view name, Layer::Kind kind)
{
    const bool ofVoxels = kind == Layer::Kind::Voxels;
    if (name.empty()) {
        const auto top =
            std::ranges::find_last_if(layers, [&](const Layer& layer) { return layer.visible && layer.kind == kind; });
        if (top.empty())
            return failure(ErrorCode::Invalid, "every {} layer is hidden; show one to edit it",
                           ofVoxels ? "voxel" : "landscape");
        return top.front().id;
    }
    return findLayer(layers, name).and_then([&](std::size_t index) -> Result<LayerId> {
        if (layers[index].kind != kind)
            return failure(ErrorCode::Invalid, "the layer {:?} holds {}; choose a {} layer", name,
                           ofVoxels ? "landscape strokes" : "blocks", ofVoxels ? "voxel" : "landscape");
        if (!layers[index].visible)
            return failure(ErrorCode::Invalid, "the layer {:?} is hidden; show it to edit it", name);
        return layers[index].id;
    });
}

Layers withNewLayer(Layers layers, std::optional<std::string_view> name, Layer::Kind kind)
{
    const std::string_view stem = kind == Layer::Kind::Voxels ? "Layer" : "Landscape";
    auto number = std::ranges::count(layers, kind, &Layer::kind) + 1;
    std::string defaultName = number == 1 ? std::string(stem) : std::format("{} {}", stem, number);
    while (findLayer(layers, defaultName))
        defaultName = std::format("{} {}", stem, ++number);
    Layer layer{std::ranges::max(layers, {}, &Layer::id).id + 1, unusedName(layers, name.value_or(defaultName)), true,
                kind};
    const auto top = std::ranges::find_last(layers, kind, &Layer::kind);
    layers.insert(top.empty() ? layers.begin() : top.begin() + 1, std::move(layer));
    return layers;
}

Result<Change> addLayer(World& world, std::optional<std::string_view> name, Layer::Kind kind)
{
    return world.perform("Add Layer",
                         [&](Action& action) { action.setLayers(withNewLayer(action.layers(), name, kind)); });
}

Result<Change> setLayerStrength(World& world, std::string_view name, int percent)
{
    return changeLayer(world, "Layer Strength", name, [&](Action&, Layers&, Layers::iterator layer) {
        if (layer->holdsVoxels())
            throwError(ErrorCode::Invalid, "the layer {:?} holds blocks, and only a landscape layer has a strength",
                       name);
        if (percent < 0 || percent > 100)
            throwError(ErrorCode::Invalid, "a layer's strength is from 0 to 100 %, not {}", percent);
        layer->strength = percent;
    });
}

Result<Change> showLayer(World& world, std::string_view name, bool visible)
{
    return changeLayer(world, visible ? "Show Layer" : "Hide Layer", name,
                       [&](Action&, Layers&, Layers::iterator layer) { layer->visible = visible; });
}

Result<Change> renameLayer(World& world, std::string_view name, std::string_view newName)
{
    return changeLayer(world, "Rename Layer", name, [&](Action&, Layers& layers, Layers::iterator layer) {
        if (trimmed(newName) != layer->name)
            layer->name = unusedName(layers, newName);
    });
}

Result<Change> moveLayer(World& world, std::string_view name, int place)
{
    return changeLayer(world, "Reorder Layers", name, [&](Action&, Layers& layers, Layers::iterator layer) {
        if (place < 0 || place >= std::ssize(layers))
            throwError(ErrorCode::Invalid, "the layer {:?} cannot go there: the world has only {}", name,
                       layers.size());
        Layer moved = std::move(*layer);
        layers.erase(layer);
        layers.insert(layers.begin() + place, std::move(moved));
    });
}

Result<Change> mergeLayerDown(const EditContext& context, std::string_view name)
{
    return changeLayer(
        context.world, "Merge Layers", name, [&](Action& action, Layers& layers, Layers::iterator layer) {
            if (layer == layers.begin())
                throwError(ErrorCode::Invalid, "the layer {:?} has none beneath it to merge into", name);
            const Layer& lower = *std::prev(layer);
            if (!layer->visible || !lower.visible)
                throwError(ErrorCode::Invalid, "the layer {:?} is hidden; show it to merge it",
                           lower.visible ? layer->name : lower.name);
            if (layer->kind != lower.kind)
                throwError(ErrorCode::Invalid,
                           "of {:?} and {:?}, one holds blocks and the other landscape strokes, so they cannot merge",
                           name, lower.name);
            if (layer->holdsVoxels())
                mergeVoxels(action, context, layer->id, lower.id);
            else
                mergeStrokes(action, *layer, lower);
            layers.erase(layer);
        });
}

Result<Change> deleteLayer(World& world, std::string_view name, const JobControl& job)
{
    return changeLayer(world, "Delete Layer", name, [&](Action& action, Layers& layers, Layers::iterator layer) {
        if (layer->holdsVoxels() && std::ranges::count_if(layers, &Layer::holdsVoxels) == 1)
            throwError(ErrorCode::Invalid, "{:?} is the only layer for blocks, and a world keeps one", name);
        action.removeStrokes(layer->id);
        moveChunks(action, layer->id, action.chunksOf(layer->id), std::nullopt, job);
        for (const Piece& piece : action.pieces())
            if (piece.layer == layer->id)
                moveChunks(action, piece.id, action.chunksOf(piece), std::nullopt, {.stop = job.stop});
        layers.erase(layer);
    });
}

} // namespace terrane
