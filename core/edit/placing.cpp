#include "edit/placing.hpp"

#include "voxel/chunk_builder.hpp"

#include <ranges>

namespace terrane {
namespace {

/// Gathers single blocks, and sees the world with them in it.
class Handiwork {
public:
    explicit Handiwork(const Pen& pen) : pen_(pen) {}

    Block at(glm::ivec3 voxel) const
    {
        const auto found = blocks_.find({voxel.x, voxel.y, voxel.z});
        return found == blocks_.end() ? pen_.world.blockAt(voxel) : found->second;
    }

    /// What was there goes with its other part.
    void set(glm::ivec3 voxel, Block block)
    {
        if (const auto other = OtherPart::of(at(voxel)); other && other->matches(at(voxel + other->offset))) {
            const glm::ivec3 place = voxel + other->offset;
            blocks_[{place.x, place.y, place.z}] = remainsOf(at(place));
        }
        blocks_[{voxel.x, voxel.y, voxel.z}] = block;
    }

    static Block remainsOf(Block block)
    {
        return holdsWater(block) && block.name() != "minecraft:water" ? valueOrThrow(Block::parse("water")) : Block();
    }

    bool empty() const { return blocks_.empty(); }

    void put() const
    {
        std::map<Place, std::pair<ChunkBuilder, std::vector<Attachment>>> chunks;
        for (const auto& [place, block] : blocks_) {
            const auto voxel = std::make_from_tuple<glm::ivec3>(place);
            auto& [builder, attachments] = chunks
                                               .try_emplace({chunkOf(voxel.x), chunkOf(voxel.y), chunkOf(voxel.z)},
                                                            Chunk(Block::unwritten()), std::vector<Attachment>())
                                               .first->second;
            builder.fill(pillarOf(voxel), 1U << withinChunk(voxel.y), block);
            const bool isSameBlock = pen_.world.blockAt(voxel).name() == block.name();
            for (Attachment& attachment : pen_.world.attachmentsAt(voxel))
                if (attachment.kind == Attachment::Kind::Entity || isSameBlock)
                    attachments.push_back(std::move(attachment));
        }
        for (auto& [place, content] : chunks)
            pen_.put(std::make_from_tuple<ChunkPos>(place),
                     {{std::move(content.first).finish(), std::move(content.second)}});
    }

private:
    using Place = std::tuple<int, int, int>;

    const Pen& pen_;
    std::map<Place, Block> blocks_;
};

/// Calls `visit(voxel, block)` with the mix's block for each voxel.
void forEachHandVoxel(const Shape& shape, const Mix& mix, const Mask& mask, const Pen& pen, const auto& visit)
{
    forEachChunk(shape.bounds(), pen.world.height(), {1, pen.job.progress, pen.job.stop}, [&](ChunkPos at) {
        const VoxelBits voxels = voxelsToEdit(shape, mask, at, pen.world);
        const Patch blocks = mix.over(voxels, at);
        forEachVoxel(voxels, [&](glm::ivec3 local) { visit(at * chunkSide + local, blocks.blocks.at(local)); });
    });
}

} // namespace

Edit placeBlocks(const Shape& shape, const Mix& mix, const Click& click, const Mask& mask, bool insists)
{
    const auto draw = [=](const Pen& pen) {
        Handiwork work(pen);
        std::string obstacle;
        forEachHandVoxel(shape, mix, mask, pen, [&](glm::ivec3 voxel, Block held) {
            if (const std::optional<Block> combined = combinedState(held, work.at(voxel), std::nullopt)) {
                work.set(voxel, *combined);
                return;
            }
            const Block block = placedState(held, click, [&](glm::ivec3 offset) { return work.at(voxel + offset); });
            const std::optional<OtherPart> other = OtherPart::of(block);
            const glm::ivec3 second = voxel + (other ? other->offset : glm::ivec3());
            const std::optional<OtherPart> old = OtherPart::of(work.at(voxel));
            const bool isFreed = old && voxel + old->offset == second && old->matches(work.at(second));
            if (other &&
                (!pen.world.height().bounds().contains(second) || (!isReplaceable(work.at(second)) && !isFreed))) {
                obstacle = std::format("there is no room for the other part of {} at {},{},{}", held.name(), second.x,
                                       second.y, second.z);
                return;
            }
            // The other part goes first, so that the old block's own other part is not mistaken for it.
            work.set(voxel, Block());
            if (other)
                work.set(second, other->block);
            work.set(voxel, block);
        });
        if (insists && work.empty() && !obstacle.empty())
            throw Exception(obstacle);
        work.put();
    };
    return {.label = "Place",
            .bounds = shape.bounds(),
            .draw = draw,
            .heading = click.facing.value_or(click.heading()) & 3};
}

Edit breakBlocks(const Shape& shape, const Mask& mask)
{
    return {"Break", shape.bounds(), [=](const Pen& pen) {
                Handiwork work(pen);
                forEachHandVoxel(shape, Mix(), mask, pen, [&](glm::ivec3 voxel, Block) {
                    work.set(voxel, Handiwork::remainsOf(pen.world.blockAt(voxel)));
                });
                work.put();
            }};
}

} // namespace terrane
