#pragma once

#include "voxel/mix.hpp"

namespace terrane {

/// Matches any block in a list. Omitted properties match any value, and air matches air of any kind.
class BlockFilter {
public:
    /// Parses a list such as "stone, oak_log[axis=y]".
    static Result<BlockFilter> parse(std::string_view text, const IsOwnBlock& isOwn = {});

    bool matches(Block block) const;

private:
    std::vector<Block> blocks_;
};

/// Applies the rule of `BlockFilter` to one block.
bool blockMatches(Block block, Block wanted);

} // namespace terrane
