#include "edit/paste.hpp"

#include "edit/extraction.hpp"
#include "edit/fill.hpp"
#include "voxel/chunk_builder.hpp"

namespace terrane {
namespace {

/// Turning about the upright axis takes pillars to pillars, so a clip is copied a run at a time.
class Paster {
public:
    Paster(const Clip& clip, const Placement& placement)
        : clip_(clip),
          orientation_(placement.orientation),
          shift_(placement.corner - glm::min(orientation_.apply(clip.box.min), orientation_.apply(clip.box.max)))
    {
        for (const Patch& patch : clip.patches)
            dataVersion_ = olderVersion(dataVersion_, patch.dataVersion);
        for (const Patch& patch : clip.patches)
            for (const Block block : patch.blocks.palette())
                if (!blocks_.contains(block))
                    blocks_.emplace(block, block.isAir() && !placement.withAir ? Block::unwritten()
                                                                               : orientation_.apply(block));
    }

    Patch patchAt(ChunkPos at, const VoxelBits& allowed) const
    {
        ChunkBuilder builder{Chunk(Block::unwritten())};
        for (int pillar = 0; pillar < chunkArea; ++pillar)
            if (allowed[pillar] != 0)
                copyPillar(builder, pillar, allowed[pillar],
                           sourceOf(at * chunkSide + glm::ivec3(pillar % chunkSide, 0, pillar / chunkSide)));
        return {std::move(builder).finish(), attachmentsAt(at, allowed), dataVersion_};
    }

private:
    glm::ivec3 sourceOf(glm::ivec3 destination) const { return orientation_.inverse().apply(destination - shift_); }

    void copyPillar(ChunkBuilder& builder, int pillar, std::uint32_t allowed, glm::ivec3 bottom) const
    {
        const int first = chunkOf(bottom.y + std::countr_zero(allowed));
        const int last = chunkOf(bottom.y + std::bit_width(allowed) - 1);
        for (int y = first; y <= last; ++y) {
            const Chunk& source = clip_.patches[clip_.indexOf({chunkOf(bottom.x), y, chunkOf(bottom.z)})].blocks;
            const int rise = y * chunkSide - bottom.y;
            source.forEachRun(pillarOf(bottom), [&](int low, int high, std::uint32_t index) {
                const std::uint32_t run = bitRange(low, high);
                if (const std::uint32_t bits = (rise >= 0 ? run << rise : run >> -rise) & allowed; bits != 0)
                    builder.fill(pillar, bits, blocks_.at(source.palette()[index]));
            });
        }
    }

    std::vector<Attachment> attachmentsAt(ChunkPos at, const VoxelBits& allowed) const
    {
        const Box chunk = Box::ofChunk(at);
        const Box source = Box::between(sourceOf(chunk.min), sourceOf(chunk.max)).clippedTo(clip_.box);
        std::vector<Attachment> moved;
        forEachIn(source.chunks(), [&](ChunkPos from) {
            for (const Attachment& attachment : clip_.patches[clip_.indexOf(from)].attachments) {
                const glm::ivec3 voxel = from * chunkSide + attachment.voxel;
                const glm::ivec3 local = orientation_.apply(voxel) + shift_ - chunk.min;
                if (source.contains(voxel) && hasVoxel(allowed, local))
                    moved.push_back({attachment.kind, local, orientation_.apply(attachment.offset),
                                     attachment.orientation.then(orientation_), attachment.dataVersion,
                                     attachment.nbt});
            }
        });
        return moved;
    }

    const Clip& clip_;
    Orientation orientation_;
    glm::ivec3 shift_;
    int dataVersion_ = 0;
    boost::unordered_flat_map<Block, Block> blocks_;
};

std::optional<Anchoring> anchoringOf(const Placement& placement)
{
    if (!placement.anchored)
        return std::nullopt;
    return Anchoring{placement.padded ? std::optional(placement.corner.y - 1) : std::nullopt};
}

void drawClip(const EditTarget& target, const Clip& clip, const Placement& placement, const Mask& mask)
{
    const Shape destination = Shape::box(placement.boxOf(clip));
    valueOrThrow(target.world.height().requireInside(destination.bounds()));
    const Paster paster(clip, placement);
    forEachChunk(destination.bounds(), target.world.height(), target.job, [&](ChunkPos at) {
        if (Patch patch = paster.patchAt(at, voxelsToEdit(destination, mask, at, target.world)); !patch.empty())
            target.put(at, {std::move(patch)});
    });
}

void requireRoom(const EditTarget& target, const Extraction& moved, const Placement& placement, const Mask& mask)
{
    const Shape destination = Shape::box(placement.boxOf(*moved.clip()));
    const Paster paster(*moved.clip(), placement);
    forEachChunk(destination.bounds(), target.world.height(), target.job, [&](ChunkPos at) {
        const VoxelBits landing = paster.patchAt(at, destination.in(at)).occupied();
        VoxelBits visible = landing;
        Mask{.ceiling = mask.ceiling}.restrict(visible, at, target.world);
        if (visible != landing)
            throwError(ErrorCode::Invalid,
                       "some blocks would land above the height slice, on what it hides; raise the slice or end it");
        VoxelBits covered = mask.onlyAir ? target.world.patch(at).occupied() : VoxelBits{};
        removeAll(covered, moved.takenIn(at));
        keepOnly(covered, landing);
        if (!isEmpty(covered))
            throwError(ErrorCode::Invalid, "some blocks would land on others, and the mask allows only air");
    });
}

} // namespace

Edit pasteClip(std::shared_ptr<const Clip> clip, const Placement& placement, const Mask& mask)
{
    const Box bounds = placement.boxOf(*clip);
    return Edit{"Paste", bounds,
                [=, clip = std::move(clip)](const EditTarget& target) { drawClip(target, *clip, placement, mask); },
                anchoringOf(placement), bounds.size()}
        .whole()
        .about(sizeText(bounds));
}

Edit moveBox(const Box& box, const Placement& placement, const Mask& mask)
{
    // The blocks are read when it is drawn, since the world may have changed after the user picked them up.
    const auto draw = [=](const EditTarget& target) {
        Mask choice = mask;
        choice.onlyAir = false;
        Placement landing = placement;
        landing.withAir = placement.withAir && !mask.onlyAir;
        const Extraction moved(target.stage(0, 4), box, choice);
        if (mask.onlyAir || mask.ceiling)
            requireRoom(target.stage(1, 4), moved, landing, mask);
        moved.clearSource(target.stage(2, 4));
        drawClip(target.stage(3, 4), *moved.clip(), landing, {.ceiling = mask.ceiling});
    };
    return Edit{"Move", placement.boxOf(box), draw, anchoringOf(placement), placement.boxOf(box).size()}.about(
        sizeText(box));
}

Edit stackBox(const Box& box, glm::ivec3 direction, int copies, bool withAir, const Mask& mask)
{
    copies = std::clamp(copies, 1, maxStackedCopies);
    const glm::ivec3 stride = direction * box.size();
    // The clamp prevents overflow. Anything this far out is refused later.
    const glm::ivec3 whole(
        glm::clamp(glm::dvec3(stride) * static_cast<double>(copies), -4.0 * worldReach, 4.0 * worldReach));
    const Box bounds = box.movedBy(stride).joinedWith(box.movedBy(whole));
    return Edit{{},
                bounds,
                [=](const EditTarget& target) {
                    valueOrThrow(target.world.height().requireInside(bounds));
                    const Clip clip = copyBox(target.world, box, target.job.stage(0, copies + 1));
                    for (int copy = 1; copy <= copies; ++copy)
                        drawClip(target.stage(copy, copies + 1), clip, {box.min + stride * copy, {}, withAir}, mask);
                },
                std::nullopt,
                box.size()}
        .whole();
}

} // namespace terrane
