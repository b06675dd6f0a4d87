#include "edit/placing.hpp"

#include "voxel/chunk_builder.hpp"
#include "voxel/mix_pattern.hpp"

#include <ranges>

namespace terrane {
namespace {

/// Collects single blocks, and reads the world as if they were placed.
class PendingBlocks {
public:
    explicit PendingBlocks(const EditTarget& target) : target_(target) {}

    Block at(glm::ivec3 voxel) const
    {
        const auto found = blocks_.find({voxel.x, voxel.y, voxel.z});
        return found == blocks_.end() ? target_.world.blockAt(voxel) : found->second;
    }

    /// Also removes the old block's other part.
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
            const bool isSameBlock = target_.world.blockAt(voxel).name() == block.name();
            for (Attachment& attachment : target_.world.attachmentsAt(voxel))
                if (attachment.kind == Attachment::Kind::Entity || isSameBlock)
                    attachments.push_back(std::move(attachment));
        }
        for (auto& [place, content] : chunks)
            target_.put(std::make_from_tuple<ChunkPos>(place),
                        {{std::move(content.first).finish(), std::move(content.second)}});
    }

private:
    using Place = std::tuple<int, int, int>;

    const EditTarget& target_;
    std::map<Place, Block> blocks_;
};

/// Calls `visit(voxel, block)` with the mix's block for each voxel.
void forEachMixedVoxel(const Shape& shape, const Mix& mix, const Mask& mask, const EditTarget& target,
                       const auto& visit)
{
    const MixPattern pattern(mix);
    forEachChunk(shape.bounds(), target.world.height(), {{}, target.job.progress, target.job.stop}, [&](ChunkPos at) {
        const VoxelBits voxels = voxelsToEdit(shape, mask, at, target.world);
        const Patch blocks{pattern.over(voxels, at)};
        forEachVoxel(voxels, [&](glm::ivec3 local) { visit(at * chunkSide + local, blocks.blocks.at(local)); });
    });
}

} // namespace

Edit placeBlocks(const Shape& shape, const Mix& mix, const Click& click, const Mask& mask, bool mustPlace)
{
    const auto draw = [=](const EditTarget& target) {
        PendingBlocks pending(target);
        std::string obstacle;
        forEachMixedVoxel(shape, mix, mask, target, [&](glm::ivec3 voxel, Block held) {
            if (const std::optional<Block> combined = combinedState(held, pending.at(voxel), std::nullopt)) {
                pending.set(voxel, *combined);
                return;
            }
            const Block block = placedState(held, click, [&](glm::ivec3 offset) { return pending.at(voxel + offset); });
            const std::optional<OtherPart> other = OtherPart::of(block);
            const glm::ivec3 second = voxel + (other ? other->offset : glm::ivec3());
            const std::optional<OtherPart> old = OtherPart::of(pending.at(voxel));
            const bool isFreed = old && voxel + old->offset == second && old->matches(pending.at(second));
            if (other && (!target.world.height().bounds().contains(second) ||
                          (!isReplaceable(pending.at(second)) && !isFreed))) {
                obstacle = std::format("there is no room for the other part of {} at {},{},{}", held.name(), second.x,
                                       second.y, second.z);
                return;
            }
            // The old block is cleared first, so that its other part is not mistaken for the new one.
            pending.set(voxel, Block());
            if (other)
                pending.set(second, other->block);
            pending.set(voxel, block);
        });
        if (mustPlace && pending.empty() && !obstacle.empty())
            throwError(ErrorCode::Invalid, "{}", obstacle);
        pending.put();
    };
    return {.label = "Place",
            .bounds = shape.bounds(),
            .draw = draw,
            .heading = click.facing.value_or(click.heading()) & 3,
            .staysWhole = true,
            .subject = mix.summary()};
}

Edit breakBlocks(const Shape& shape, const Mask& mask)
{
    return {"Break", shape.bounds(), [=](const EditTarget& target) {
                PendingBlocks pending(target);
                forEachMixedVoxel(shape, Mix(), mask, target, [&](glm::ivec3 voxel, Block) {
                    pending.set(voxel, PendingBlocks::remainsOf(target.world.blockAt(voxel)));
                });
                pending.put();
            }};
}

} // namespace terrane
