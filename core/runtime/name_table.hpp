#pragma once

#include "voxel/block_look.hpp"

#include <boost/unordered/unordered_flat_map.hpp>
#include <terrane/runtime.h>

#include <deque>
#include <mutex>
#include <set>
#include <span>

namespace terrane {

/// Holds the numbers and the text that a game may keep for as long as its world is open. It is thread-safe.
class NameTable {
public:
    NameTable();

    /// A state gets a new number if another generator gives it another look. Throws once the numbers have run out.
    std::vector<TerraneBlockId> idsOf(std::span<const Block> palette, const BlockLooks& looks);
    /// Returns null for a number that is not in use.
    const TerraneBlockInfo* infoOf(TerraneBlockId id) const;
    const char* keep(std::string_view text);

private:
    mutable std::mutex mutex_;
    struct Entry {
        Entry(Block block, const BlockLook& look);

        std::vector<TerraneCollisionBox> boxes;
        TerraneBlockInfo info;
    };

    std::deque<Entry> entries_;
    /// The key is the block, and the parts of its look that a generator may declare and a game is told.
    boost::unordered_flat_map<std::tuple<Block, Form, Colour, std::uint8_t, bool>, TerraneBlockId> ids_;
    std::set<std::string, std::less<>> texts_;
};

} // namespace terrane
