#include "edit/anchors.hpp"

#include "edit/footprints.hpp"
#include "edit/shape.hpp"
#include "world/compose.hpp"

#include <algorithm>
#include <ranges>

namespace terrane {
namespace {

Anchoring anchoringOver(const Generator& generator, const Box& box, bool padded)
{
    if (!padded)
        return {};
    return {generator.groundAt(Piece{{}, 0, box}.anchor()).value_or(box.min.y - 1)};
}

/// Returns an edit that rewrites a box as a piece, from the layer `only` or else from all that is visible.
Edit rewriteAsPiece(const EditContext& context, const Box& box, std::optional<LayerId> only, const Anchoring& anchoring)
{
    const auto draw = [&context, box, only](const EditTarget& target) {
        forEachChunk(box, target.world.height(), target.job, [&](ChunkPos at) {
            const Patch whole = only ? composePatch(at.y, valueOrThrow(context.world.reader().editsIn(
                                                              {at.x, at.z}, context.generator, {}, only)))
                                     : target.world.patch(at);
            if (Patch part = whole.only(Shape::box(box).in(at)); !part.empty())
                target.put(at, {std::move(part)});
        });
    };
    return {{}, box, draw, anchoring};
}

void overlayChunk(Action& action, ChunkOwner owner, ChunkPos at, const Patch& upper)
{
    Patch patch = action.load(action.chunkBlob(owner, at));
    patch.overlay(upper);
    action.setChunkBlob(owner, at, action.save(patch));
}

void releaseWhere(Action& action, const EditContext& context, const std::function<bool(const Piece&)>& wanted,
                  std::string_view where)
{
    const std::vector pieces(std::from_range,
                             context.generator.landscape().pieces()->all() | std::views::filter(wanted));
    if (pieces.empty())
        throwError(ErrorCode::NotFound, "there is no anchored piece in {}", where);
    double done = 0;
    for (const Piece& piece : pieces) {
        const int rise = context.generator.riseOf(piece);
        if (!action.recipe().height.bounds().contains(piece.box.movedBy({0, rise, 0})))
            throwError(ErrorCode::OutOfRange,
                       "the piece at {},{} reaches past the world's height, and would lose blocks; bring its ground "
                       "back first",
                       piece.anchor().x, piece.anchor().y);
        for (const ChunkPos at : action.chunksOf(piece)) {
            action.load(action.chunkBlob(piece.id, at))
                .forEachLiftedPart(
                    at, rise, [&](ChunkPos to, const Patch& part) { overlayChunk(action, piece.layer, to, part); });
            action.setChunkBlob(piece.id, at, std::nullopt);
        }
        context.job.report(++done / static_cast<double>(pieces.size()));
    }
}

} // namespace

std::vector<Piece> piecesTouching(const Generator& generator, const Box& bounds, LayerId layer)
{
    std::vector<Piece> touched = generator.landscape().pieces()->reaching(Area::footprintOf(bounds));
    std::erase_if(touched, [&](const Piece& piece) {
        if (piece.layer != layer)
            return true;
        const Box box = piece.box.movedBy({0, generator.riseOf(piece), 0});
        return box.joinedWith(box.movedBy({0, 1, 0})).clippedTo(bounds).empty();
    });
    return touched;
}

std::optional<ChunkOwner> keepWhole(Action& action, const Generator& generator, const Box& bounds, LayerId layer)
{
    constexpr int leastReach = 16;
    const std::vector<Piece> touched = piecesTouching(generator, bounds, layer);
    if (touched.empty())
        return std::nullopt;
    // Of pieces that overlap, the latest takes what is in its box.
    const Piece& piece = touched.back();
    const int rise = generator.riseOf(piece);
    if (piece.box.movedBy({0, rise, 0}).contains(bounds))
        return std::nullopt;
    const Area near =
        Area::footprintOf(piece.box).grownBy(std::max({leastReach, piece.box.size().x, piece.box.size().z}));
    Piece grown = piece;
    grown.box = piece.box.joinedWith(bounds.clippedTo(action.recipe().height.bounds()).movedBy({0, -rise, 0}));
    if (touched.size() > 1 || near.joinedWith(Area::footprintOf(bounds)) != near || !generator.groundUnder(grown))
        return layer;
    // Pieces that were anchored together, each in its layer, have one box and must keep one centre.
    for (Piece same : action.pieces())
        if (same.box == piece.box && same.ground == piece.ground && same.pad == piece.pad) {
            same.box = grown.box;
            same.ground = generator.groundUnder(grown).value_or(0) - rise;
            action.setPiece(same);
        }
    return piece.id;
}

Piece pieceFor(const Box& bounds, Anchoring anchoring, const Generator& generator, PieceId id, LayerId layer)
{
    Piece piece{id, layer, bounds, 0, anchoring.pad};
    if (piece.pad)
        piece.pad = std::max(piece.pad, generator.groundAt(piece.anchor()));
    return piece;
}

void anchorToGround(Action& action, const Generator& generator, std::vector<Piece> pieces)
{
    for (const Piece& piece : pieces)
        action.setPiece(piece);
    action.dropEmptyPieces();

    // This action may add or remove pads, and a piece without one stands on those of others.
    std::vector<Piece> visible = action.pieces();
    std::erase_if(visible, [&](const Piece& piece) {
        return !std::ranges::find(action.layers(), piece.layer, &Layer::id)->visible;
    });
    const auto tie = [&](Piece& piece, const Generator& land) {
        piece.ground = land.groundUnder(piece).value_or(piece.box.min.y - 1);
        action.setPiece(piece);
    };
    for (const Piece& piece : pieces)
        if (piece.pad)
            if (const auto shown = std::ranges::lower_bound(visible, piece.id, {}, &Piece::id);
                shown != visible.end() && shown->id == piece.id)
                tie(*shown, generator);
    const auto padded = generator.withLandscape(generator.landscape().withPieces(std::move(visible)));
    for (Piece& piece : pieces)
        if (!piece.pad)
            tie(piece, *padded);
}

void makePieceOfBox(Action& action, const EditContext& context, const Box& box, AnchorOptions options, LayerId chosen)
{
    valueOrThrow(action.recipe().height.requireInside(box));
    const Anchoring anchoring = anchoringOver(context.generator, box, options.padded);
    std::int64_t voxels = 0;
    for (const Layer& layer : action.layers())
        if (layer.visible && layer.storesChunks()) {
            const bool takesLand = options.withLand && layer.id == chosen;
            voxels += drawEdit(
                action, context,
                rewriteAsPiece(context, box, takesLand ? std::nullopt : std::optional(layer.id), anchoring), layer.id);
        }
    if (voxels == 0)
        throwError(ErrorCode::Invalid,
                   "there are no edits in the box to anchor; anchor it with its land to keep what was generated");
}

void makePiecesOfLayer(Action& action, const EditContext& context, LayerId layer, bool padded)
{
    const std::vector<ChunkPos> chunks = action.chunksOf(layer);
    if (chunks.empty())
        throwError(ErrorCode::Invalid, "the layer has no fixed blocks to anchor");
    auto step = [&, done = 0.0] mutable { context.job.report(++done / 2 / static_cast<double>(chunks.size())); };

    Footprints footprints;
    for (const ChunkPos at : chunks) {
        footprints.add(at, action.load(action.chunkBlob(layer, at)).written());
        step();
    }
    std::vector<Piece> pieces;
    for (const Box& box : footprints.group())
        pieces.push_back({action.newPieceId(), layer, box, 0, anchoringOver(context.generator, box, padded).pad});
    for (const ChunkPos at : chunks) {
        const Patch patch = action.load(action.chunkBlob(layer, at));
        for (const auto& [group, pillars] : footprints.groupsIn({at.x, at.z}))
            if (const Patch part = patch.only(pillars); !part.empty())
                action.setChunkBlob(pieces[group].id, at, action.save(part));
        action.setChunkBlob(layer, at, std::nullopt);
        step();
    }
    anchorToGround(action, context.generator, std::move(pieces));
}

void releasePiecesInBox(Action& action, const EditContext& context, const Box& box)
{
    const auto touches = [&](const Piece& piece) {
        return Area::footprintOf(piece.box).touches(Area::footprintOf(box)) &&
               !piece.box.movedBy({0, context.generator.riseOf(piece), 0}).clippedTo(box).empty();
    };
    releaseWhere(action, context, touches, "the box");
}

void releasePiecesOfLayer(Action& action, const EditContext& context, LayerId layer)
{
    releaseWhere(action, context, [&](const Piece& piece) { return piece.layer == layer; }, "the layer");
}

} // namespace terrane
