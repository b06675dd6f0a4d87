#pragma once

#include "edit/edit.hpp"

#include <boost/unordered/unordered_flat_map.hpp>
#include <boost/unordered/unordered_node_map.hpp>

#include <mutex>
#include <set>

namespace terrane {

/// Draws edits, and then joins the fences, stairs and the like that they wrote or came next to, as the game would. It
/// remembers what it has drawn, so the dabs of a stroke join each other. It is good only until the world changes.
class Joiner {
public:
    void draw(const Edit& edit, const Pen& pen);

private:
    class Pass;
    using Key = std::tuple<int, int, int>;

    /// What the edits have done in one chunk. Blocks that cannot join may stand for others that are joined alike.
    struct Drawn {
        Patch written, erased;
        bool hasJoinable = false;
    };

    void record(ChunkPos at, const Stamp& stamp, const BlockLooks& looks);
    void recordRemoval(const Piece& piece, WorldVoxels& world);
    /// Marks the chunks around those that were filled, but for the inside of the fill.
    void touchAroundFilled();
    /// Marks the chunks within a step of those voxels.
    void touch(ChunkPos at, const VoxelBits& voxels);

    std::mutex mutex_;
    boost::unordered_node_map<Key, Drawn> drawn_;
    /// Instead, the chunks that are all one block that does not join. They are most of a large edit, and share a
    /// `Drawn`.
    boost::unordered_flat_map<Key, const Drawn*> filled_;
    boost::unordered_node_map<Block, Drawn> fillings_;
    std::vector<ChunkPos> newlyFilled_;
    std::set<LayerId> removedPieces_;
    /// The heights of the chunks that are still to be looked at.
    std::map<ColumnPos, std::set<int>> touched_;
    /// The voxels that were changed earlier, and must be written again even if they have changed back.
    boost::unordered_node_map<Key, VoxelBits> amended_;
};

} // namespace terrane
