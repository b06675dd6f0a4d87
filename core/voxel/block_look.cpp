#include "voxel/block_look.hpp"

#include "base/text.hpp"
#include "voxel/built_in_looks.hpp"

#include <xxhash.h>

#include <unordered_map>

namespace terrane {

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
