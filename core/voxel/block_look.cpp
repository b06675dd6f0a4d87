#include "voxel/block_look.hpp"

#include "base/text.hpp"
#include "voxel/look_rules.hpp"
#include "voxel/models/block_models.hpp"

#include <terrane/table.hpp>

namespace terrane {

Result<BlockLook> BlockLook::from(const TerraneBlockLook* look)
{
    const auto table = sdk::copyTable<TerraneBlockLook>(look);
    if (table.size == 0 || table.form >= TERRANE_FORM_COUNT || table.pattern >= TERRANE_PATTERN_COUNT ||
        table.emission > 15)
        return failure(ErrorCode::PluginFailed, "a wrong size, form, pattern or emission");
    return BlockLook{table.colour & 0xffffff,
                     static_cast<Form>(table.form),
                     table.pattern,
                     table.emission,
                     (table.flags & TERRANE_LOOK_TINTED) != 0,
                     (table.flags & TERRANE_LOOK_VEGETATION) != 0};
}

TerraneBlockLook BlockLook::toAbi() const
{
    return {sizeof(TerraneBlockLook),
            colour,
            static_cast<std::uint8_t>(form),
            pattern,
            emission,
            static_cast<std::uint8_t>((tinted ? TERRANE_LOOK_TINTED : 0) | (vegetation ? TERRANE_LOOK_VEGETATION : 0))};
}

BlockLook BlockLooks::of(Block block) const
{
    if (block.isAir())
        return {.form = Form::Empty};
    const auto declared = declared_.find(block.name());
    BlockLook look = declared == declared_.end() ? builtInLookOf(block) : declared->second;
    if (showsOnlyTints_ && look.form != Form::Water) {
        look.colour = 0xffffff;
        look.tinted = true;
    }
    return look;
}

BlockLook BlockLooks::drawn(Block block) const
{
    return models()->drawn(block, of(block), showsOnlyTints_ || declared_.contains(block.name()));
}

BlockLooks BlockLooks::drawnWith(std::shared_ptr<const BlockModels> models) const
{
    BlockLooks looks = *this;
    looks.models_ = std::move(models);
    return looks;
}

const std::shared_ptr<const BlockModels>& BlockLooks::models() const
{
    return models_ ? models_ : BlockModels::builtIn();
}

BlockLooks BlockLooks::showingOnlyTints() const
{
    BlockLooks looks = *this;
    looks.showsOnlyTints_ = true;
    return looks;
}

std::vector<Block> BlockLooks::known() const
{
    std::vector<Block> blocks;
    for (const std::string_view name : declared_ | std::views::keys)
        blocks.push_back(valueOrThrow(Block::parse(name)));
    for (const std::string& name : builtInNames())
        if (const Block block = valueOrThrow(Block::parse(name)); !declared_.contains(block.name()))
            blocks.push_back(block);
    return blocks;
}

} // namespace terrane
