#include "edit/extraction.hpp"

#include "edit/fill.hpp"

namespace terrane {
namespace {

Box currentBoxOf(const Piece& piece, const WorldVoxels& world)
{
    return piece.box.movedBy({0, world.generator().riseOf(piece), 0});
}

VoxelBits generatedAirIn(ChunkPos at, WorldVoxels& world)
{
    return world.generated(at).where([](Block block) { return block.isAir(); });
}

} // namespace

Extraction::Extraction(const EditTarget& target, const Box& box, const Mask& mask) : box_(box)
{
    WorldVoxels& world = target.world;
    Clip clip = copyBox(world, box, target.job.stage(0, 2));
    for (const Piece& piece : world.generator().landscape().pieces()->reaching(Area::footprintOf(box)))
        if (takesWhole(piece, mask, world))
            pieces_.push_back(piece);
    const std::vector boxes(std::from_range, pieces_ | std::views::transform([&](const Piece& piece) {
                                                 return Shape::box(currentBoxOf(piece, world));
                                             }));

    std::atomic<bool> takesAny = false;
    forEachChunk(box, world.height(), target.job.stage(1, 2), [&](ChunkPos at) {
        VoxelBits taken = voxelsToEdit(Shape::box(box), mask, at, world);
        // The land that shows through a piece's box is not part of the piece.
        VoxelBits land{};
        for (const Shape& piece : boxes)
            addAll(land, piece.in(at));
        for (const WorldVoxels::Contribution& written : world.contributions(at))
            removeAll(land, written.patch->written());
        removeAll(taken, land);
        Patch& patch = clip.patches[clip.indexOf(at)];
        patch = patch.only(taken);
        if (!isEmpty(patch.occupied()))
            takesAny = true;
    });
    if (!takesAny && mask.readsWorld())
        throwError(ErrorCode::Invalid, "no block in the selection passes the mask");
    clip_ = std::make_shared<const Clip>(std::move(clip));
}

bool Extraction::takesWhole(const Piece& piece, const Mask& mask, WorldVoxels& world) const
{
    const Box place = currentBoxOf(piece, world);
    if (place.clippedTo(box_).empty() || !world.height().bounds().contains(place) ||
        place.chunks().volume() > Clip::maxChunks)
        return false;
    bool takesSome = false;
    bool leavesSome = false;
    forEachIn(place.chunks(), [&](ChunkPos at) {
        for (const auto& [owner, patch] :
             leavesSome ? std::vector<WorldVoxels::Contribution>() : world.contributions(at)) {
            if (owner != piece.id)
                continue;
            // A piece's air counts only where it replaces land.
            VoxelBits essential = patch->written();
            removeAll(essential, generatedAirIn(at, world));
            addAll(essential, patch->occupied());
            VoxelBits left = essential;
            removeAll(left, voxelsToEdit(Shape::box(box_), mask, at, world));
            takesSome = takesSome || left != essential;
            leavesSome = leavesSome || !isEmpty(left);
        }
    });
    return takesSome && !leavesSome;
}

VoxelBits Extraction::takenIn(ChunkPos at) const
{
    return box_.chunks().contains(at) ? clip_->patches[clip_->indexOf(at)].written() : VoxelBits{};
}

void Extraction::clearSource(const EditTarget& target) const
{
    for (const Piece& piece : pieces_)
        target.removePiece(piece);
    const Pieces& allPieces = *target.world.generator().landscape().pieces();
    forEachChunk(box_, target.world.height(), target.job, [&](ChunkPos at) {
        VoxelBits gone{};
        VoxelBits own{};
        VoxelBits ofOtherLayers{};
        for (const auto& [owner, patch] : target.world.contributions(at)) {
            const VoxelBits written = patch->written();
            if (isTakenPiece(owner)) {
                addAll(gone, written);
                continue;
            }
            const Piece* piece = allPieces.find(owner);
            removeAll(gone, written);
            addAll((piece ? piece->layer : owner) == target.layer ? own : ofOtherLayers, written);
        }
        VoxelBits erased = takenIn(at);
        removeAll(erased, gone);
        VoxelBits emptied = erased;
        keepOnly(erased, own);
        removeAll(erased, ofOtherLayers);
        keepOnly(erased, generatedAirIn(at, target.world));
        removeAll(emptied, erased);
        keepOnly(emptied, clip_->patches[clip_->indexOf(at)].occupied());
        if (!isEmpty(erased))
            target.put(at, {Patch::of(erased, Block()), true});
        if (!isEmpty(emptied))
            target.put(at, {Patch::of(emptied, Block())});
    });
}

Edit cutBox(const Box& box, const Mask& mask, std::function<void(std::shared_ptr<const Clip>)> onCut)
{
    return {"Cut", box, [=, onCut = std::move(onCut)](const EditTarget& target) {
                const Extraction extraction(target.stage(0, 2), box, mask);
                extraction.clearSource(target.stage(1, 2));
                onCut(extraction.clip());
            }};
}

} // namespace terrane
