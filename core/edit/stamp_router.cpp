#include "edit/stamp_router.hpp"

#include "edit/shape.hpp"

#include <algorithm>
#include <ranges>

namespace terrane {
namespace {

bool reachesChunk(const Box& box, ChunkPos at)
{
    return box.chunks().contains(at);
}

/// Removes and returns the part of a patch that lies in a box.
Patch takeBox(Patch& patch, ChunkPos at, const Box& box)
{
    const VoxelBits inside = Shape::box(box).in(at);
    Patch taken = patch.only(inside);
    patch.erase(inside);
    return taken;
}

} // namespace

StampRouter::StampRouter(const Generator& generator, const Layers& layers, LayerId targetLayer, Put put,
                         std::optional<Piece> newPiece)
    : generator_(generator), targetLayer_(targetLayer), put_(std::move(put)), newPiece_(newPiece)
{
    for (const Layer& layer : layers)
        if (layer.visible && layer.storesChunks())
            visible_.push_back(layer.id);
}

void StampRouter::route(ChunkPos at, const Stamp& stamp) const
{
    if (const ChunkOwner owner = stamp.amends.value_or(Stamp::defaultOwner); owner != Stamp::defaultOwner) {
        putIn(owner, at, stamp);
    } else if (stamp.erases) {
        erase(at, stamp.patch, visible_);
    } else if (newPiece_ && reachesChunk(newPiece_->box, at)) {
        Stamp rest = stamp;
        if (const Stamp taken{takeBox(rest.patch, at, newPiece_->box)}; !taken.patch.empty()) {
            erase(at, taken.patch, std::array{targetLayer_});
            put_(newPiece_->id, at, taken);
        }
        if (!rest.patch.empty())
            write(at, rest);
    } else if (receiver_) {
        erase(at, stamp.patch, std::array{targetLayer_});
        putIn(*receiver_, at, stamp);
    } else {
        write(at, stamp);
    }
}

void StampRouter::removePiece(const Piece& piece)
{
    removed_.insert(piece.id);
    const Stamp everything{{Chunk()}, true};
    forEachIn(piece.box.chunks(), [&](ChunkPos at) { put_(piece.id, at, everything); });
}

void StampRouter::putIn(ChunkOwner owner, ChunkPos at, const Stamp& stamp) const
{
    if (const Piece* piece = generator_.landscape().pieces()->find(owner))
        putInPiece(*piece, generator_.riseOf(*piece), at, stamp);
    else
        put_(owner, at, stamp);
}

void StampRouter::putInPiece(const Piece& piece, int rise, ChunkPos at, const Stamp& stamp) const
{
    const std::scoped_lock lock(mutexes_[static_cast<unsigned>(at.x + 5 * at.z) % mutexes_.size()]);
    stamp.patch.forEachLiftedPart(
        at, -rise, [&](ChunkPos stored, const Patch& part) { put_(piece.id, stored, {part, stamp.erases}); });
}

void StampRouter::erase(ChunkPos at, const Patch& voxels, std::span<const LayerId> layers) const
{
    const Stamp stamp{Patch::of(voxels.written(), Block()), true};
    for (const LayerId layer : layers)
        put_(layer, at, stamp);
    for (const Piece& piece : generator_.landscape().pieces()->reaching(Area::ofColumn({at.x, at.z})))
        if (std::ranges::contains(layers, piece.layer))
            if (const int rise = generator_.riseOf(piece); reachesChunk(piece.box.movedBy({0, rise, 0}), at))
                putInPiece(piece, rise, at, stamp);
}

void StampRouter::write(ChunkPos at, const Stamp& stamp) const
{
    std::optional<Stamp> rest;
    for (const Piece& piece :
         generator_.landscape().pieces()->reaching(Area::ofColumn({at.x, at.z})) | std::views::reverse) {
        if (piece.layer != targetLayer_ || removed_.contains(piece.id))
            continue;
        const int rise = generator_.riseOf(piece);
        if (const Box box = piece.box.movedBy({0, rise, 0}); reachesChunk(box, at))
            putInPiece(piece, rise, at, {takeBox((rest ? *rest : rest.emplace(stamp)).patch, at, box)});
    }
    if (!rest || !rest->patch.empty())
        put_(targetLayer_, at, rest ? *rest : stamp);
}

} // namespace terrane
