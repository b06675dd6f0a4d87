#include "edit/join_table.hpp"

#include <mutex>
#include <shared_mutex>

namespace terrane {

bool JoinTable::joins(Block block)
{
    static std::shared_mutex mutex;
    static boost::unordered_flat_map<Block, bool> known;
    {
        const std::shared_lock lock(mutex);
        if (const auto found = known.find(block); found != known.end())
            return found->second;
    }
    const bool result = ResolvedState(block.state(), false).kind != ResolvedState::JoinKind::None;
    const std::scoped_lock lock(mutex);
    return known[block] = result;
}

const ResolvedState& JoinTable::factsOf(Block block)
{
    if (const auto found = facts_.find(block); found != facts_.end())
        return found->second;
    const Form form = looks_.of(block).form;
    return facts_.try_emplace(block, block.state(), form == Form::Opaque || form == Form::Glass).first->second;
}

Block JoinTable::joined(Block block, const JoinSurroundings& around)
{
    const Joins found = Joins::of(around);
    if (found == Joins())
        return block;
    const auto [entry, isNew] = results_.try_emplace({block, found});
    if (isNew)
        entry->second = Block::parse(found.appliedTo(factsOf(block))).value_or(block);
    return entry->second;
}

Block asHeld(Block block)
{
    const ResolvedState facts(block.state(), false);
    if (facts.type == nullptr)
        return block;
    StateText held = facts.state;
    if (facts.kind != ResolvedState::JoinKind::None)
        for (const char* key : {"north", "east", "south", "west", "up", "shape", "type", "in_wall"})
            held.properties.erase(key);
    if (facts.type->allows("half", "upper"))
        held.properties.erase("half");
    for (const char* key : {"part", "hinge", "waterlogged"})
        held.properties.erase(key);
    return Block::parse(held.text()).value_or(block);
}

} // namespace terrane
