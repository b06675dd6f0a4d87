#pragma once

#include "formats/joins.hpp"
#include "voxel/block_look.hpp"

#include <boost/unordered/unordered_node_map.hpp>

namespace terrane {

/// Applies the rules of `formats/joins.hpp` to blocks, and caches the results. Only static members are thread-safe.
class JoinTable {
public:
    explicit JoinTable(const BlockLooks& looks) : looks_(looks) {}

    /// Returns whether the block's state can depend on its neighbours.
    static bool joins(Block block);
    static bool hasUnstatedArms(Block block)
    {
        return joins(block) && ResolvedState(block.state(), false).hasUnstatedArms();
    }

    /// The result lives as long as the table.
    const ResolvedState& factsOf(Block block);
    /// `block` is at the centre of `around`.
    Block joined(Block block, const JoinSurroundings& around);

private:
    const BlockLooks& looks_;
    boost::unordered_node_map<Block, ResolvedState> facts_;
    std::map<std::pair<Block, Joins>, Block> results_;
};

/// Returns a block without the properties that its neighbours or its other part decide.
Block asHeld(Block block);

} // namespace terrane
