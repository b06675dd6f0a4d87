#pragma once

#include "edit/edit.hpp"

#include <boost/unordered/unordered_flat_map.hpp>
#include <boost/unordered/unordered_node_map.hpp>

#include <mutex>
#include <set>

namespace terrane {

/// Draws edits, and then joins the fences, stairs and similar blocks in and beside them, as the game would. It
/// remembers what it drew, so the dabs of a brush drag join each other. It is valid until the world changes.
class Joiner {
public:
    void draw(const Edit& edit, const EditTarget& target);

private:
    class Pass;
    using Key = std::tuple<int, int, int>;

    /// Records the edits to one chunk. A block that cannot join may stand in for others with the same effect on joins.
    struct Drawn {
        Patch written, erased{};
        bool hasJoinable = false;
    };

    void record(ChunkPos at, const Stamp& stamp, const BlockLooks& looks);
    void recordRemoval(const Piece& piece, WorldVoxels& world);
    /// Unmarks the columns in which no block can need joining, which are most of a large edit's.
    void dropPlainColumns(WorldVoxels& world);
    /// Marks the unfilled chunks next to newly filled ones.
    void touchAroundFilled();
    /// Marks the chunks within one voxel of `voxels`.
    void touch(ChunkPos at, const VoxelBits& voxels);

    std::mutex mutex_;
    boost::unordered_node_map<Key, Drawn> drawn_;
    /// Chunks that are full of blocks that do not join are kept here instead. They are most of a large edit, and those
    /// with one digest share a `Drawn`.
    boost::unordered_flat_map<Key, const Drawn*> filled_;
    boost::unordered_node_map<std::pair<std::uint64_t, std::uint64_t>, Drawn> fillings_;
    std::vector<ChunkPos> newlyFilled_;
    std::set<ColumnPos> joinableColumns_;
    std::set<ChunkOwner> removedPieces_;
    /// Holds the y of each chunk that still needs joining.
    std::map<ColumnPos, std::set<int>> touched_;
    /// These voxels were amended earlier, and must be written again even if they have changed back.
    boost::unordered_node_map<Key, VoxelBits> amended_;
};

} // namespace terrane
