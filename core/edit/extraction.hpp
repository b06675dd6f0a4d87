#pragma once

#include "edit/copy_box.hpp"
#include "edit/mask.hpp"

#include <algorithm>

namespace terrane {

/// Holds the voxels that a cut or a move takes from a box: those that pass a mask. Failures throw Exception.
class Extraction {
public:
    /// Only reads the world. Throws if no block passes the mask.
    Extraction(const EditTarget& target, const Box& box, const Mask& mask);

    /// Voxels that are not taken are unwritten in the clip.
    const std::shared_ptr<const Clip>& clip() const { return clip_; }
    VoxelBits takenIn(ChunkPos at) const;

    /// Leaves air where blocks were taken, but stores as little air as it can, since that would be a hole in any later
    /// land. An anchored piece that is taken whole is removed, and the land under it returns.
    void clearSource(const EditTarget& target) const;

private:
    bool takesWhole(const Piece& piece, const Mask& mask, WorldVoxels& world) const;
    bool isTakenPiece(ChunkOwner owner) const { return std::ranges::contains(pieces_, owner, &Piece::id); }

    Box box_;
    std::vector<Piece> pieces_;
    std::shared_ptr<const Clip> clip_;
};

/// Removes the voxels that pass the mask, and passes them to `onCut`.
Edit cutBox(const Box& box, const Mask& mask, std::function<void(std::shared_ptr<const Clip>)> onCut);

} // namespace terrane
