#include "voxel/block_look.hpp"

#include "base/text.hpp"
#include "voxel/built_in_looks.hpp"

#include <xxhash.h>

#include <unordered_map>

namespace terrane {

Result<BlockLook> BlockLook::from(const TerraneBlockLook* look)
{
    if (!look || look->size < sizeof(*look) || look->form >= TERRANE_FORM_COUNT ||
        look->pattern >= TERRANE_PATTERN_COUNT || look->emission > 15)
        return failure("a wrong size, form, pattern or emission");
    return BlockLook{look->colour & 0xffffff,
                     static_cast<Form>(look->form),
                     look->pattern,
                     look->emission,
                     (look->flags & TERRANE_LOOK_TINTED) != 0,
                     (look->flags & TERRANE_LOOK_VEGETATION) != 0};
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
    static const std::unordered_map<std::string_view, BlockLook> builtIn(builtInLooks().begin(), builtInLooks().end());
    if (block.isAir())
        return {.form = Form::Empty};
    const std::string_view name = block.name();
    if (const auto found = declared_.find(name); found != declared_.end())
        return found->second;
    if (const auto found = builtIn.find(name); found != builtIn.end())
        return found->second;
    if (name.starts_with("color:#"))
        return {.colour = parseNumber<Colour>(name.substr(7), 16).value_or(0)};
    const auto muted = static_cast<Colour>(XXH3_64bits(name.data(), name.size()) & 0x7f7f7f) + 0x484848;
    return {.colour = muted, .pattern = TERRANE_PATTERN_FINE};
}

std::vector<Block> BlockLooks::known() const
{
    std::vector<Block> blocks;
    for (const std::string_view name : declared_ | std::views::keys)
        blocks.push_back(orAbort(Block::parse(name)));
    for (const std::string& name : builtInLooks() | std::views::keys)
        if (!declared_.contains(name))
            blocks.push_back(orAbort(Block::parse(name)));
    return blocks;
}

} // namespace terrane
