#pragma once

#include "formats/joins.hpp"
#include "voxel/block_look.hpp"

#include <boost/unordered/unordered_node_map.hpp>

namespace terrane {

/// Applies the rules of `formats/joins.hpp` to blocks, and remembers what they come to. One thread at a time.
class JoinTable {
public:
    explicit JoinTable(const BlockLooks& looks) : looks_(looks) {}

    /// Whether its state can depend on its neighbours. Any thread.
    static bool joins(Block block);
    /// As in `JoinFacts`. Any thread.
    static bool hasUnstatedArms(Block block)
    {
        return joins(block) && JoinFacts(block.state(), false).hasUnstatedArms();
    }

    /// The result lives as long as the table.
    const JoinFacts& factsOf(Block block);
    /// `block` is the one in the middle.
    Block joined(Block block, const JoinSurroundings& around);

private:
    const BlockLooks& looks_;
    boost::unordered_node_map<Block, JoinFacts> facts_;
    std::map<std::pair<Block, Joins>, Block> results_;
};

/// Returns a block without what its neighbours or its other part decide, as it would be held in the hand.
Block asHeld(Block block);

} // namespace terrane
