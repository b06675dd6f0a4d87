#include "edit/replace.hpp"

#include "base/text.hpp"
#include "formats/nbt_value.hpp"
#include "formats/states.hpp"

namespace terrane {
namespace {

Block withPropertiesOf(Block block, Block old)
{
    StateText state(block.state());
    const BlockType* type = state.type();
    if (type == nullptr)
        return block;
    for (const auto& [key, value] : old.properties())
        if (type->allows(key, value) && type->property(key)->defaultValue != value)
            state.properties.emplace(key, value);
    return valueOrThrow(Block::parse(state.text()));
}

/// Returns nothing if the new block cannot hold the old block's contents.
std::optional<Attachment> transferContents(Attachment contents, Block old, Block block)
{
    const std::string_view before = StateText(old.state()).blockEntityKind();
    const std::string_view after = StateText(block.state()).blockEntityKind();
    if (before == after)
        return old.name() == block.name() || !after.empty() ? std::optional(std::move(contents)) : std::nullopt;
    for (const char* alike : {"chest trapped_chest barrel shulker_box", "sign hanging_sign", "dispenser dropper",
                              "furnace blast_furnace smoker"})
        if (const auto kinds = split(alike, ' ');
            std::ranges::contains(kinds, before) && std::ranges::contains(kinds, after)) {
            nbt::Value fields = nbt::Value::ofPayload(contents.nbt);
            fields.set("id", nbt::Value::text(std::format("minecraft:{}", after)));
            contents.nbt = fields.payload();
            return contents;
        }
    return std::nullopt;
}

Patch replaced(const Patch& old, Patch result)
{

    const Chunk plain = result.blocks;
    for (const Block before :
         old.blocks.palette() | std::views::filter([](Block block) { return block.state().contains('['); }))
        for (const Block after : plain.palette())
            if (const Block inherited = after == Block::unwritten() ? after : withPropertiesOf(after, before);
                inherited != after) {
                VoxelBits voxels = old.blocks.where(std::bind_front(std::equal_to(), before));
                keepOnly(voxels, plain.where(std::bind_front(std::equal_to(), after)));
                if (!isEmpty(voxels))
                    result.overlay(Patch::of(voxels, inherited));
            }
    for (const Attachment& attachment : old.attachments) {
        const Block block = result.blocks.at(attachment.voxel);
        if (block == Block::unwritten())
            continue;
        if (auto kept = attachment.kind == Attachment::Kind::Entity
                            ? attachment
                            : transferContents(attachment, old.blocks.at(attachment.voxel), block))
            result.attachments.push_back(*std::move(kept));
    }
    return result;
}

} // namespace

Edit replaceInShape(const Shape& shape, const Mix& mix, const Mask& mask)
{
    Edit edit = fillShape("Replace", shape, mix, mask);
    edit.draw = [fill = std::move(edit.draw)](const EditTarget& target) {
        EditTarget keeping = target;
        keeping.put = [&](ChunkPos at, const Stamp& stamp) {
            target.put(at, {replaced(target.world.patch(at), stamp.patch)});
        };
        fill(keeping);
    };
    return edit;
}

} // namespace terrane
