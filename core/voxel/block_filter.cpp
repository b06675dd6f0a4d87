#include "voxel/block_filter.hpp"

#include "formats/joins.hpp"

#include <algorithm>
#include <functional>

namespace terrane {

Result<BlockFilter> BlockFilter::parse(std::string_view text, const IsOwnBlock& isOwn)
{
    return attempt([&] {
        const std::vector<std::string_view> items = splitBlockList(text);
        if (items.empty() || items.size() > Mix::maxParts)
            throwError(ErrorCode::Invalid, "name the blocks to look for: up to {}, such as stone, dirt", Mix::maxParts);
        BlockFilter filter;
        for (const std::string_view item : items)
            filter.blocks_.push_back(valueOrThrow(parseTypedBlock(item, isOwn)));
        return filter;
    });
}

bool BlockFilter::matches(Block block) const
{
    return std::ranges::any_of(blocks_, std::bind_front(blockMatches, block));
}

bool blockMatches(Block block, Block wanted)
{
    if (wanted == Block())
        return block.isAir();
    if (wanted.name() != block.name())
        return false;
    // A state that leaves a property out has its default.
    const ResolvedState facts(block.state(), true);
    return std::ranges::all_of(wanted.properties(),
                               [&](const auto& entry) { return facts[entry.first] == entry.second; });
}

} // namespace terrane
